find_package(GTest REQUIRED)

# Optimising the tests' own code would take longer than running it.
add_compile_options(-Og)

add_library(test_main OBJECT support/main.cpp)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_main PUBLIC GTest::gtest lexdrift_comm)

# One program for each module. Suites whose names start with "Ranks" also run under mpirun.
set(modules_with_ranks comm store pipeline)
set(mpi_environment
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_mpi_yield_when_idle=1)
foreach(module IN LISTS LEXDRIFT_MODULES)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${module} ${sources})
  target_link_libraries(test_${module} PRIVATE test_main lexdrift_${module})
  add_test(NAME ${module} COMMAND test_${module})
  if(module IN_LIST modules_with_ranks)
    foreach(ranks 2 3 4)
      add_test(NAME ${module}_on_${ranks}_ranks
        COMMAND ${MPIEXEC_EXECUTABLE} --oversubscribe --bind-to none -n ${ranks}
                $<TARGET_FILE:test_${module}> --gtest_filter=Ranks*)
      # No report, since the ranks would write into one file at once.
      set_tests_properties(${module}_on_${ranks}_ranks PROPERTIES
        ENVIRONMENT "${mpi_environment};GTEST_OUTPUT=" TIMEOUT 120)
    endforeach()
  endif()
endforeach()

if(TARGET test_kernels)
  target_link_libraries(test_kernels PRIVATE PkgConfig::HWY)
endif()

add_subdirectory(fuzz)

target_link_libraries(test_corpus PRIVATE ICU::uc)
