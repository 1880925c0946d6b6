cmake_minimum_required(VERSION 3.20)
project(lexdrift VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "shows how the use of words differs between years or domains")

option(LEXDRIFT_TESTS "Build the tests and benchmarks (needs GoogleTest)" OFF)
option(LEXDRIFT_EXPLORER "Build serve and report (needs Node.js, npm and cpp-httplib)" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# No -march: clusters mix CPUs, so the kernels choose their instruction set at run time.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# A unity build has one unit for each target, so that adding a file regroups no others.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage) # it takes the included sources for headers
endif()

include(cmake/libraries.cmake)
lexdrift_find_libraries(missing)
# The installed library needs neither of these.
find_package(Eigen3 QUIET CONFIG)
find_package(Boost QUIET CONFIG COMPONENTS program_options)
if(NOT Eigen3_FOUND)
  list(APPEND missing Eigen)
endif()
if(NOT Boost_FOUND)
  list(APPEND missing "Boost with Program_options")
endif()
if(missing)
  list(JOIN missing "\n  " missing)
  message(FATAL_ERROR "Not found:\n  ${missing}\nOn Debian, tools/build installs them. Elsewhere, "
    "load their modules or name their folders in CMAKE_PREFIX_PATH, and configure in a new build "
    "folder. See docs/install.md.")
endif()

# The configs and the Slurm scripts. The program finds them from its own place: beside it in the
# build folder, and under the same prefix once it is installed.
include(GNUInstallDirs)
set(LEXDRIFT_DATADIR ${CMAKE_INSTALL_DATADIR}/lexdrift)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
foreach(folder configs slurm)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/${folder} SYMBOLIC)
endforeach()

# The library lexdrift_<name>, from every source under the calling folder but main.cpp.
function(lexdrift_module name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(lexdrift_${name} STATIC ${sources})
  target_include_directories(lexdrift_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_features(lexdrift_${name} PUBLIC cxx_std_20)
  target_link_libraries(lexdrift_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# Each module depends only on those before it.
set(LEXDRIFT_MODULES base kernels comm store corpus train measure map stats pipeline query explorer
  cli)
foreach(module IN LISTS LEXDRIFT_MODULES)
  add_subdirectory(src/${module})
endforeach()

if(LEXDRIFT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/benchmarks)
endif()

include(cmake/install.cmake)
include(cmake/package.cmake)
