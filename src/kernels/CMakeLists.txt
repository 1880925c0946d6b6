lexdrift_module(kernels PUBLIC lexdrift_base PRIVATE PkgConfig::HWY)
# Highway includes each source again for every instruction set.
set_target_properties(lexdrift_kernels PROPERTIES UNITY_BUILD OFF)
# Register tiles are arrays of vectors, which the sizeless SVE and RVV types cannot form: those
# CPUs run the NEON or the scalar code. SSSE3 without SSE4 is too rare to build for.
target_compile_definitions(lexdrift_kernels PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_SSSE3)")
# GCC's partial redundancy elimination copies every integer sum to a second register in each step.
set_source_files_properties(similarity.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>)
