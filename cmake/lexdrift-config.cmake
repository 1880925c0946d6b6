# find_package(lexdrift) gives the target lexdrift::lexdrift.

enable_language(C) # FindHDF5 needs it
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
lexdrift_find_libraries(lexdrift_MISSING QUIET)
if(lexdrift_MISSING)
  list(JOIN lexdrift_MISSING ", " lexdrift_MISSING)
  set(lexdrift_NOT_FOUND_MESSAGE
    "lexdrift needs the libraries that it was built with. Not found: ${lexdrift_MISSING}")
  set(lexdrift_FOUND FALSE)
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/lexdrift-targets.cmake")
