# libFuzzer targets. They need clang, so only tools/fuzz builds them.
function(lexdrift_fuzzer name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fuzz_${name} PRIVATE lexdrift_corpus)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

add_library(fuzz_reading OBJECT EXCLUDE_FROM_ALL reading.cpp)
target_include_directories(fuzz_reading PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_reading PRIVATE lexdrift_corpus)

foreach(name vertical conllu documents)
  lexdrift_fuzzer(${name} $<TARGET_OBJECTS:fuzz_reading>)
endforeach()
lexdrift_fuzzer(settings ${PROJECT_SOURCE_DIR}/src/cli/ini.cpp)
