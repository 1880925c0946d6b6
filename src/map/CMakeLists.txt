lexdrift_module(map PUBLIC lexdrift_base PRIVATE lexdrift_kernels)
