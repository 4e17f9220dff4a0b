# The kernel library. It depends on OpenMP alone.

# Every folder with an interface.cpp is a kernel's: see docs/architecture.md.
file(GLOB kernel_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */interface.cpp)
list(TRANSFORM kernel_folders REPLACE /interface.cpp "")

set(core_sources core/capacities.cpp core/control_groups.cpp core/team.cpp core/thread_pool.cpp
  core/thread_trial.cpp core/trail.cpp core/variant.cpp)
# Only the tuned variants call these.
set(tuned_core_sources core/crew.cpp core/numa.cpp core/pipeline.cpp core/workspace.cpp)
set(processor_source core/processor.cpp)

include(isa/find_isas.cmake)

# Plain arithmetic: the only fused operations are those that the source spells out. These come after
# the flags of a parent project or of CXXFLAGS, and undo any fast math there.
set(arithmetic_flags -ffp-contract=off -fno-fast-math -fno-math-errno -DHOTLOOP_PLAIN_ARITHMETIC)
set(library_flags -fPIC -fvisibility=hidden -fvisibility-inlines-hidden)

add_library(hotloop_kernel_settings INTERFACE)
target_include_directories(hotloop_kernel_settings INTERFACE . include ${generated_headers})
target_compile_features(hotloop_kernel_settings INTERFACE cxx_std_20)
# A frame that outgrows its stack must fault, not jump the guard page. Link-time optimization would
# mix the instruction sets, and -Ofast lets GCC add stores that race.
target_compile_options(hotloop_kernel_settings INTERFACE ${arithmetic_flags} ${library_flags}
  -fstack-clash-protection -fno-lto $<$<CXX_COMPILER_ID:GNU>:-fno-allow-store-data-races>)
target_link_libraries(hotloop_kernel_settings INTERFACE OpenMP::OpenMP_CXX)

# Compiles SOURCES for one instruction set.
function(hotloop_add_isa_objects target isa)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "SOURCES;FLAGS")
  add_library(${target} OBJECT ${given_SOURCES})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/isa/${isa})
  target_compile_definitions(${target} PRIVATE HOTLOOP_ISA=${isa})
  target_compile_options(${target} PRIVATE ${given_FLAGS})
  target_link_libraries(${target} PRIVATE hotloop_kernel_settings)
endfunction()

list(TRANSFORM kernel_folders REPLACE "(.+)" "${CMAKE_CURRENT_SOURCE_DIR}/\\1/tuned.cpp"
  OUTPUT_VARIABLE tuned_sources)

function(add_build_fact key)
  list(JOIN ARGN " " value)
  string(STRIP "${value}" value)
  set(build_facts "${build_facts}      {\"${key}\", R\"fact(${value})fact\"},\n" PARENT_SCOPE)
endfunction()

string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
add_build_fact(compiler ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION})
add_build_fact(build_type ${CMAKE_BUILD_TYPE})
add_build_fact(flags ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${configuration}} ${arithmetic_flags}
  ${OpenMP_CXX_FLAGS})
add_build_fact(reference)
foreach(isa IN LISTS isas)
  hotloop_add_isa_objects(hotloop_${isa} ${isa} SOURCES ${tuned_sources} FLAGS ${${isa}_flags})
  if(NOT PROJECT_IS_TOP_LEVEL)
    # Unoptimized, their frames outgrow a small stack.
    target_compile_options(hotloop_${isa} PRIVATE $<$<CONFIG:Debug>:-O1>)
  endif()
  set(hotloop_${isa}_flags ${${isa}_flags} PARENT_SCOPE)
  list(APPEND isa_objects $<TARGET_OBJECTS:hotloop_${isa}>)
  add_build_fact(${isa} ${${isa}_flags})
endforeach()
set(hotloop_isas ${isas} PARENT_SCOPE)
set(hotloop_generated_headers ${generated_headers} PARENT_SCOPE)
set(hotloop_tuned_sources ${tuned_sources} PARENT_SCOPE)
configure_file(core/build_info.cpp.in build_info.cpp @ONLY)

add_library(hotloop_portable OBJECT
  ${core_sources} ${tuned_core_sources} ${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp)
foreach(folder IN LISTS kernel_folders)
  target_sources(hotloop_portable PRIVATE ${folder}/interface.cpp ${folder}/reference.cpp)
endforeach()
target_link_libraries(hotloop_portable PRIVATE hotloop_kernel_settings)

add_library(hotloop SHARED ${processor_source} $<TARGET_OBJECTS:hotloop_portable> ${isa_objects})
add_library(hotloop::hotloop ALIAS hotloop)
target_link_libraries(hotloop PRIVATE $<BUILD_INTERFACE:hotloop_kernel_settings>)
target_include_directories(hotloop INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)

add_library(hotloop_lapack SHARED lapack/lapack.cpp lapack/messages.cpp lapack/wide_integers.cpp)
add_library(hotloop::lapack ALIAS hotloop_lapack)
target_link_libraries(hotloop_lapack PRIVATE hotloop ${CMAKE_DL_LIBS})
target_include_directories(hotloop_lapack PRIVATE .)
target_compile_options(hotloop_lapack PRIVATE ${arithmetic_flags} ${library_flags}
  -fno-plt)  # a jump less in a call of 20 ns

foreach(library hotloop hotloop_lapack)
  # Linked with fast math or -Ofast, a library switches on flush-to-zero in every host. Unloaded, it
  # would take OpenMP's code away from under the threads that it started.
  target_link_options(${library} PRIVATE
    -O2 -fno-fast-math -fno-unsafe-math-optimizations LINKER:-z,nodelete)
endforeach()

set_target_properties(hotloop hotloop_lapack PROPERTIES BUILD_RPATH_USE_ORIGIN ON
  VERSION ${hotloop_VERSION} SOVERSION ${hotloop_VERSION_MAJOR})

# `hotloop study` compiles the library without CMake, from this manifest. It has no arithmetic
# flags, because there the toolchain's own flags decide.
function(set_in_manifest path)
  list(TRANSFORM ARGN REPLACE "(.+)" "\"\\1\"")
  list(JOIN ARGN ", " words)
  string(JSON manifest SET "${manifest}" ${path} "[${words}]")
  set(manifest "${manifest}" PARENT_SCOPE)
endfunction()

set(manifest "{\"format_version\": 1, \"version\": \"${hotloop_VERSION}\", \"isas\": {},
  \"soname\": \"libhotloop.so.${hotloop_VERSION_MAJOR}\"}")
set_in_manifest(flags -std=c++20 ${library_flags})
set_in_manifest(core ${core_sources} ${processor_source})
set_in_manifest(tuned_core ${tuned_core_sources})
set_in_manifest(built ${isas})
foreach(isa IN LISTS all_isas)
  set_in_manifest("isas;${isa}" ${${isa}_flags})
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/share/hotloop/kernels.json CONTENT "${manifest}\n" @ONLY)
