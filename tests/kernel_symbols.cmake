# An object built for one instruction set must not define a symbol that others could define too:
# the linker might keep that copy, and a CPU without those instructions would then crash.
list(FILTER OBJECTS INCLUDE REGEX "\\.o$") # CMake also lists the precompiled header.
execute_process(COMMAND ${NM} --demangle --defined-only --extern-only ${OBJECTS}
  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "ndfn::math::compiled<")
  message(FATAL_ERROR "no kernel was found in ${OBJECTS}")
endif()
set(own "ndfn::math::${ISA}::|ndfn::math::compiled<")
string(REGEX REPLACE "[^\n]*(${own})[^\n]*" "" others "${symbols}")
if(others MATCHES "[^\n]* [TW] [^\n]*")
  message(FATAL_ERROR "shared code in a ${ISA} object: ${CMAKE_MATCH_0}")
endif()
