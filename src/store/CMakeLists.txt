set(HDF5_PREFER_PARALLEL ON)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
if(NOT HDF5_IS_PARALLEL)
  message(FATAL_ERROR "The HDF5 in ${HDF5_INCLUDE_DIRS} was built without MPI. Install "
    "libhdf5-openmpi-dev or load a parallel HDF5 module, and configure in a new build folder.")
endif()
lexdrift_module(store PUBLIC lexdrift_base lexdrift_comm PRIVATE HDF5::HDF5 MPI::MPI_CXX)
