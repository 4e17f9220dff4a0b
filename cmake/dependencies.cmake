# What the programs need beyond the library.
find_package(benchmark 1.6 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(ZLIB REQUIRED)

find_path(HWLOC_INCLUDE_DIR hwloc.h REQUIRED)
find_library(HWLOC_LIBRARY hwloc REQUIRED)
# 2.4 is the first that knows the kinds of core.
file(STRINGS ${HWLOC_INCLUDE_DIR}/hwloc.h hwloc_version REGEX "^#define HWLOC_API_VERSION ")
string(REGEX MATCH "0x[0-9a-fA-F]+" hwloc_version "${hwloc_version}")
if(NOT hwloc_version GREATER_EQUAL 0x20400)
  set(old_hwloc ${HWLOC_INCLUDE_DIR})
  # So that the next attempt looks again.
  unset(HWLOC_INCLUDE_DIR CACHE)
  unset(HWLOC_LIBRARY CACHE)
  message(FATAL_ERROR "hotloop needs hwloc 2.4 or later, and the one in ${old_hwloc} is older")
endif()
add_library(hwloc::hwloc UNKNOWN IMPORTED)
set_target_properties(hwloc::hwloc PROPERTIES
  IMPORTED_LOCATION ${HWLOC_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${HWLOC_INCLUDE_DIR})

# Only its headers, so that a compute node needs no further library.
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
add_library(toml::toml INTERFACE IMPORTED)
target_include_directories(toml::toml INTERFACE ${TOML_INCLUDE_DIR})

# The C library has iconv, but where GNU libiconv shares a prefix with the libraries above, as in
# conda, its header is the one that gets included. FindIconv misses that.
find_library(ICONV_LIBRARY iconv)
add_library(iconv::iconv INTERFACE IMPORTED)
if(ICONV_LIBRARY)
  target_link_libraries(iconv::iconv INTERFACE ${ICONV_LIBRARY})
endif()

if(HOTLOOP_BUILD_TESTS)
  if(NOT CMAKE_CROSSCOMPILING)
    find_package(Boost CONFIG REQUIRED COMPONENTS context)
  endif()
  find_package(GTest REQUIRED)
  find_package(rapidcheck REQUIRED)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h REQUIRED)
  endif()
endif()
