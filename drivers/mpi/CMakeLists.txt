# hotloop-mpi, built only where MPI is found.

# What rank 0 makes of the ranks' reports. It needs no MPI, and so neither do its tests.
add_library(hotloop_cluster STATIC EXCLUDE_FROM_ALL
  cluster_output.cpp cluster_results.cpp cluster_table.cpp cluster_validation.cpp findings.cpp
  growing_file.cpp rank_report.cpp roster.cpp)
target_link_libraries(hotloop_cluster PUBLIC hotloop_drivers)
compile_as_one(hotloop_cluster ${quick_to_compile})

# scripts/benchmarks/ranks and checks build and run these.
foreach(name ranks nodes)
  add_executable(hotloop_${name} EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/benchmarks/${name}.cpp)
  set_target_properties(hotloop_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(hotloop_${name} PRIVATE hotloop_cluster)
  add_dependencies(hotloop_${name} hotloop_program)
endforeach()

set(MPI_CXX_SKIP_MPICXX ON)  # only the C interface is used
find_package(MPI 3.0 COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  return()
endif()

add_executable(hotloop_mpi
  bench.cpp bench_service.cpp check.cpp comd.cpp job.cpp link_trial.cpp main.cpp rank_worker.cpp
  solve.cpp validate.cpp world.cpp)
set_target_properties(hotloop_mpi PROPERTIES OUTPUT_NAME hotloop-mpi)
target_link_libraries(hotloop_mpi PRIVATE hotloop_cluster MPI::MPI_CXX)
add_dependencies(hotloop_mpi hotloop_program)
compile_as_one(hotloop_mpi ${quick_to_compile})
# Apart, so that clang-tidy finds MPI's flags for it.
set_source_files_properties(world.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
