lexdrift_module(stats
  PUBLIC lexdrift_base
  PRIVATE lexdrift_kernels $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:Boost::headers>)
