add_executable(bench_neighbours neighbours.cpp)
target_link_libraries(bench_neighbours PRIVATE lexdrift_measure)

add_executable(bench_parsers parsers.cpp)
target_link_libraries(bench_parsers
  PRIVATE lexdrift_base ICU::uc EXPAT::EXPAT simdjson::simdjson libcsv::libcsv)

add_executable(bench_kernels kernels.cpp fma_peak.cpp)
target_include_directories(bench_kernels PRIVATE .)
target_link_libraries(bench_kernels PRIVATE lexdrift_kernels PkgConfig::HWY)
# Highway includes a source again for every instruction set.
set_target_properties(bench_kernels PROPERTIES UNITY_BUILD OFF)
