# Run at every build, so that results name the commit that was really compiled.
cmake_minimum_required(VERSION 3.22)
set(commit unknown)
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git describe --always --abbrev=40 --dirty --exclude=*
    WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE described OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(described)
    set(commit ${described})
  endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT}
  CONTENT "#pragma once\n\ninline constexpr const char* kCommit = \"@commit@\";\n" @ONLY)
