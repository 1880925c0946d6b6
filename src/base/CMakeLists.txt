lexdrift_module(base PUBLIC fmt::fmt Threads::Threads PkgConfig::XXHASH)

cmake_path(ABSOLUTE_PATH LEXDRIFT_DATADIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
  OUTPUT_VARIABLE data)
cmake_path(RELATIVE_PATH data BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR})
set_source_files_properties(installation.cpp PROPERTIES
  COMPILE_DEFINITIONS LEXDRIFT_DATA_FROM_PROGRAM="${data}")

# The sources include fmt's light headers, which from version 11 on lack format or join.
find_package(fmt QUIET CONFIG)
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  target_compile_options(lexdrift_base PUBLIC $<BUILD_INTERFACE:--include=fmt/ranges.h>)
endif()
