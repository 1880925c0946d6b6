lexdrift_module(store PUBLIC lexdrift_base lexdrift_comm PRIVATE HDF5::HDF5 MPI::MPI_CXX)
