if(NOT LEXDRIFT_EXPLORER)
  lexdrift_module(explorer PUBLIC lexdrift_query)
  set_property(TARGET lexdrift_explorer PROPERTY SOURCES left_out.cpp)
  return()
endif()

find_program(NPM npm)
# cpp-httplib has a CMake package where CMake built it, and a pkg-config file where Meson did.
find_package(httplib QUIET CONFIG)
set(httplib httplib::httplib)
if(NOT httplib_FOUND)
  find_package(PkgConfig QUIET)
  pkg_check_modules(httplib IMPORTED_TARGET cpp-httplib)
  set(httplib PkgConfig::httplib)
endif()
# bounded_server.cpp overrides members that other versions declare differently.
if(NOT NPM OR NOT httplib_FOUND OR httplib_VERSION VERSION_LESS 0.11.4
   OR httplib_VERSION VERSION_GREATER_EQUAL 0.19)
  message(FATAL_ERROR "lexdrift serve and lexdrift report need Node.js 18 or later with npm, and "
    "cpp-httplib 0.11.4 to 0.18. Install them, or leave those two commands out with "
    "-DLEXDRIFT_EXPLORER=OFF.")
endif()

lexdrift_module(explorer PUBLIC lexdrift_query PRIVATE ${httplib})
if(httplib_VERSION VERSION_GREATER_EQUAL 0.18)
  target_compile_definitions(lexdrift_explorer PRIVATE LEXDRIFT_HTTPLIB_TAKES_ADDRESSES)
endif()
set_source_files_properties(left_out.cpp PROPERTIES HEADER_FILE_ONLY ON)

# npm works on a copy of the pages, so that the build writes nothing among the sources.
set(pages ${CMAKE_CURRENT_SOURCE_DIR}/pages)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/pages)
set(manifest ${pages}/package.json ${pages}/package-lock.json ${pages}/.npmrc)
file(GLOB settings CONFIGURE_DEPENDS ${pages}/*.js ${pages}/tsconfig.json)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${pages}/app/*)
file(MAKE_DIRECTORY ${copy})

add_custom_command(OUTPUT ${copy}/installed
  COMMAND ${CMAKE_COMMAND} -E copy ${manifest} .
  COMMAND ${NPM} ci --include=dev --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch installed
  DEPENDS ${manifest}
  WORKING_DIRECTORY ${copy}
  COMMENT "Installing the pages' packages (-DLEXDRIFT_EXPLORER=OFF builds without them)"
  VERBATIM)
add_custom_command(OUTPUT ${copy}/page.inc ${copy}/licences.txt
  COMMAND ${CMAKE_COMMAND} -E rm -rf app
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${pages}/app app
  COMMAND ${CMAKE_COMMAND} -E copy ${settings} .
  COMMAND ${NPM} run --silent bundle
  DEPENDS ${copy}/installed ${settings} ${page_sources}
  WORKING_DIRECTORY ${copy}
  COMMENT "Bundling the pages"
  VERBATIM)
add_custom_target(pages DEPENDS ${copy}/page.inc)
add_dependencies(lexdrift_explorer pages)
target_include_directories(lexdrift_explorer SYSTEM PRIVATE ${copy})

add_custom_target(lint_pages COMMAND ${NPM} run --silent lint WORKING_DIRECTORY ${copy} VERBATIM)
add_dependencies(lint_pages pages)
