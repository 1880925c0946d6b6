find_package(Boost REQUIRED)

lexdrift_module(stats PUBLIC lexdrift_base PRIVATE lexdrift_kernels Eigen3::Eigen Boost::boost)
