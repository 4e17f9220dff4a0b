# The hotloop program.

add_custom_target(hotloop_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.hpp -P ${PROJECT_SOURCE_DIR}/cmake/write_commit.cmake
  BYPRODUCTS commit.hpp)

file(GLOB driver_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
# These are built apart: for an instruction set, as a module, as the readers, against MPI, or as tests.
list(FILTER driver_sources EXCLUDE REGEX "/probes.cpp|_module.cpp|^(files|mpi|tests)/")
# Only these do enough work to repay the time that full optimization takes to compile.
set(hot_sources ${driver_sources})
list(FILTER hot_sources INCLUDE REGEX "^(comd/(boxes|halo|initial_state|simulation)|scalapack/system|solve/|peers/(looped_batches|mkl_compact))")
list(REMOVE_ITEM driver_sources ${hot_sources})
add_library(hotloop_hot_drivers OBJECT ${hot_sources})
target_link_libraries(hotloop_hot_drivers PRIVATE hotloop_validate nlohmann_json::nlohmann_json)
# Clang warns of an `omp simd` loop that it leaves scalar.
compile_as_one(hotloop_hot_drivers $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)

add_library(hotloop_drivers STATIC ${driver_sources} $<TARGET_OBJECTS:hotloop_hot_drivers>
  ${PROJECT_SOURCE_DIR}/kernels/core/control_groups.cpp ${PROJECT_SOURCE_DIR}/kernels/core/processor.cpp)
add_dependencies(hotloop_drivers hotloop_commit)
target_include_directories(hotloop_drivers PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/kernels ${hotloop_generated_headers})
target_link_libraries(hotloop_drivers
  PUBLIC hotloop_validate benchmark::benchmark nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 hwloc::hwloc toml::toml ${CMAKE_DL_LIBS})

# A LAPACK under validation must find the program's handler of invalid arguments.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/exports.list "{ xerbla_; };")
target_link_options(hotloop_drivers INTERFACE LINKER:--dynamic-list=${CMAKE_CURRENT_BINARY_DIR}/exports.list)

target_compile_options(hotloop_drivers PRIVATE ${quick_to_compile})
target_precompile_headers(hotloop_drivers PRIVATE
  <fmt/format.h> <nlohmann/json.hpp> <filesystem> <random>)

# The JSON library takes longer to compile than our files do, so each folder is compiled as one.
set_target_properties(hotloop_drivers PROPERTIES UNITY_BUILD ${HOTLOOP_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS driver_sources)
  cmake_path(GET source PARENT_PATH folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# A LAPACK's routines are declared in many ways, with and without the lengths of their strings.
set_source_files_properties(peers/lapack_routines.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function> SKIP_PRECOMPILE_HEADERS ON)

target_compile_definitions(hotloop_drivers PRIVATE HOTLOOP_SONAME="$<TARGET_SONAME_FILE_NAME:hotloop>")

add_executable(hotloop_program main.cpp)
set_target_properties(hotloop_program PROPERTIES OUTPUT_NAME hotloop)
target_link_libraries(hotloop_program PRIVATE hotloop_drivers)

set(module_folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/hotloop)

# A built-in peer, loaded at run time.
function(add_peer_module name source)
  add_library(hotloop_${name} MODULE ${source})
  set_target_properties(hotloop_${name} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${module_folder}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(hotloop_${name} PRIVATE ${PROJECT_SOURCE_DIR}/kernels/include)
  target_compile_options(hotloop_${name} PRIVATE -ffp-contract=fast ${ARGN} $<$<CONFIG:Debug>:-O0>)
  target_link_libraries(hotloop_${name} PRIVATE OpenMP::OpenMP_CXX)
  add_dependencies(hotloop_program hotloop_${name})
endfunction()

foreach(isa IN LISTS hotloop_isas)
  hotloop_add_isa_objects(hotloop_probes_${isa} ${isa} SOURCES engine/probes.cpp FLAGS ${hotloop_${isa}_flags})
  target_include_directories(hotloop_probes_${isa} PRIVATE ${PROJECT_SOURCE_DIR})
  target_sources(hotloop_drivers PRIVATE $<TARGET_OBJECTS:hotloop_probes_${isa}>)

  # Eigen gets the instruction set, but not the flags that keep `scalar` from using vectors.
  set(flags ${hotloop_${isa}_flags})
  list(FILTER flags INCLUDE REGEX "^-m")
  # GCC's own AVX-512 headers draw false warnings when Eigen inlines them.
  add_peer_module(eigen_${isa} peers/eigen_module.cpp ${flags}
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized>)
  target_compile_definitions(hotloop_eigen_${isa} PRIVATE HOTLOOP_EIGEN_VERSION="${Eigen3_VERSION}")
  target_link_libraries(hotloop_eigen_${isa} PRIVATE Eigen3::Eigen)
endforeach()

add_peer_module(mkl_unlock peers/mkl_unlock_module.cpp)

add_peer_module(blas scalapack/blas_module.cpp)
target_include_directories(hotloop_blas PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(hotloop_blas PRIVATE hotloop::hotloop)

if(NOT CMAKE_CROSSCOMPILING)
  add_peer_module(native peers/native_module.cpp -O3 -march=native -fno-math-errno -fno-tree-slp-vectorize)
  target_include_directories(hotloop_native PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(hotloop_native PRIVATE
    HOTLOOP_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  # The processor that -march=native meant.
  add_custom_command(TARGET hotloop_native POST_BUILD
    COMMAND cat /proc/cpuinfo > ${module_folder}/native.cpuinfo)
endif()

add_subdirectory(files)
add_subdirectory(mpi)
if(HOTLOOP_BUILD_TESTS)
  add_subdirectory(tests)
endif()
