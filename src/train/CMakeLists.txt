lexdrift_module(train PUBLIC lexdrift_base PRIVATE lexdrift_kernels $<BUILD_INTERFACE:Eigen3::Eigen>)
target_compile_options(lexdrift_train PRIVATE -fopenmp-simd)
