# What `cmake --install` puts where. The component "program" is for users, and "dev" for projects
# that link the library. Every path is relative, so an installed tree can be moved.

include(CMakePackageConfigHelpers)

# Modules announce their libraries through LIBRARY_PATH, and a compiler from a module brings its
# own libstdc++. CMake leaves both out of the search path, taking them for the system's.
set(module_folders ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
list(FILTER module_folders EXCLUDE REGEX "^(/usr)?/lib|/sysroot/|/stubs(/|$)")
set_property(TARGET lexdrift APPEND PROPERTY INSTALL_RPATH ${module_folders})
set_property(TARGET lexdrift PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
# An RPATH, unlike a RUNPATH, also holds for the libraries' own needs, and wins over whatever
# other modules are loaded later.
target_link_options(lexdrift PRIVATE LINKER:--disable-new-dtags)

set(licences ${PROJECT_SOURCE_DIR}/LICENSE ${CMAKE_CURRENT_LIST_DIR}/notice.txt)
add_custom_target(licences DEPENDS ${PROJECT_BINARY_DIR}/copyright)
if(LEXDRIFT_EXPLORER)
  list(APPEND licences ${PROJECT_BINARY_DIR}/src/explorer/pages/licences.txt)
  add_dependencies(licences pages)
endif()
add_custom_command(OUTPUT copyright
  COMMAND ${CMAKE_COMMAND} -E cat ${licences} > copyright DEPENDS ${licences} VERBATIM)
add_dependencies(lexdrift licences)

# Or `sudo cmake --install` would make it root's, and the user's next install would fail.
if(NOT EXISTS ${PROJECT_BINARY_DIR}/install_manifest.txt)
  file(TOUCH ${PROJECT_BINARY_DIR}/install_manifest.txt)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS lexdrift)
install(DIRECTORY configs DESTINATION ${LEXDRIFT_DATADIR})
install(PROGRAMS slurm/job.sbatch slurm/stages DESTINATION ${LEXDRIFT_DATADIR}/slurm)
install(FILES completion/lexdrift.bash RENAME lexdrift
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md LICENSE ${PROJECT_BINARY_DIR}/copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dev)
add_library(lexdrift_library INTERFACE)
target_link_libraries(lexdrift_library INTERFACE lexdrift_query)
set_property(TARGET lexdrift_library PROPERTY EXPORT_NAME lexdrift)
add_library(lexdrift::lexdrift ALIAS lexdrift_library)
install(TARGETS lexdrift_library EXPORT lexdrift-targets)

set(library_modules ${LEXDRIFT_MODULES})
list(REMOVE_ITEM library_modules explorer cli)
foreach(module IN LISTS library_modules)
  set_property(TARGET lexdrift_${module} PROPERTY EXPORT_NAME ${module})
  install(TARGETS lexdrift_${module} EXPORT lexdrift-targets
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/lexdrift/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lexdrift)
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lexdrift)
write_basic_package_version_file(lexdrift-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT lexdrift-targets NAMESPACE lexdrift:: DESTINATION ${package_folder})
install(FILES cmake/lexdrift-config.cmake cmake/libraries.cmake
  ${PROJECT_BINARY_DIR}/lexdrift-config-version.cmake DESTINATION ${package_folder})
# The library's package may be installed without the program's, so it has the licence too.
install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}-dev)
