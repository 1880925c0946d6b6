# The Debian packages that cpack makes: lexdrift, and lexdrift-dev with the library.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lexdrift authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME lexdrift)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
  "It cuts a corpus into slices, trains comparable word embeddings for each,
and tests which words changed by more than chance.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# For mpirun. Open MPI's plugins come with its library.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS openmpi-bin)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "bash-completion, python3-h5py, r-cran-hdf5r")

set(CPACK_DEBIAN_DEV_PACKAGE_NAME lexdrift-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The headers, static libraries and CMake package.")
# What cmake/libraries.cmake looks for: all that the build needs, but its tools, and the libraries
# that only the program uses or that are all headers.
file(STRINGS tools/packages.txt needs REGEX "(-dev|^pkg-config)$")
list(FILTER needs EXCLUDE REGEX "boost|eigen|httplib")
list(JOIN needs ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS)

include(CPack)
