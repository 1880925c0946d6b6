lexdrift_module(comm PUBLIC lexdrift_base PRIVATE MPI::MPI_CXX)
