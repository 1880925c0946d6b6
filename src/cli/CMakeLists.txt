lexdrift_module(cli PUBLIC lexdrift_pipeline lexdrift_query lexdrift_explorer Boost::program_options)

add_executable(lexdrift main.cpp)
target_include_directories(lexdrift PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(lexdrift PRIVATE LEXDRIFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lexdrift PRIVATE lexdrift_cli)
set_target_properties(lexdrift PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
