# Every folder here is an instruction set's: see docs/architecture.md. This gives `all_isas`, the
# `isas` that are built, each one's NAME_flags, and variants.hpp in `generated_headers`.

function(hotloop_declare_isa)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "PLACE;PROCESSORS" FLAGS)
  cmake_path(GET CMAKE_CURRENT_LIST_DIR FILENAME isa)
  set(all_isas ${all_isas} ${given_PLACE}:${isa} PARENT_SCOPE)
  set(${isa}_processors ${given_PROCESSORS} PARENT_SCOPE)
  set(${isa}_flags ${given_FLAGS} PARENT_SCOPE)
endfunction()

# A parent project's variables reach this far.
foreach(variable all_isas isas variant_includes variant_types)
  set(${variable} "")
endforeach()

file(GLOB declarations CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/build.cmake)
foreach(declaration IN LISTS declarations)
  include(${declaration})
endforeach()
list(SORT all_isas COMPARE NATURAL)
list(TRANSFORM all_isas REPLACE ".*:" "")

foreach(isa IN LISTS all_isas)
  string(APPEND variant_includes "#include \"isa/${isa}/variant.hpp\"\n")
  string(SUBSTRING ${isa} 0 1 initial)
  string(SUBSTRING ${isa} 1 -1 rest)
  string(TOUPPER ${initial} initial)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "${${isa}_processors}" AND NOT isa IN_LIST HOTLOOP_LEAVE_OUT)
    list(APPEND isas ${isa})
    string(APPEND variant_types ", ${initial}${rest}")
  else()
    string(APPEND variant_types ", Unbuilt<${initial}${rest}>")
  endif()
endforeach()
if(NOT isas)
  message(FATAL_ERROR "HOTLOOP_LEAVE_OUT leaves no instruction set")
endif()

set(generated_headers ${PROJECT_BINARY_DIR}/share/hotloop/generated)
configure_file(${CMAKE_CURRENT_LIST_DIR}/../core/variants.hpp.in ${generated_headers}/variants.hpp @ONLY)
