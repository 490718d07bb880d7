# Keeps the build short, by compiling files together and optimising only what is hot.

# The standard library's headers take longer to compile than most of our files do.
if(NDFN_UNITY)
  foreach(layer base tensor math tables second_derivatives formula device engine io job api plot commands)
    set_target_properties(ndfn_${layer} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endforeach()
  set_target_properties(ndfn_io PROPERTIES UNITY_BUILD_BATCH_SIZE 40)
endif()

function(ndfn_optimise level)
  foreach(layer IN LISTS ARGN)
    target_compile_options(ndfn_${layer} PRIVATE $<$<CONFIG:Release>:${level}>)
  endforeach()
endfunction()

ndfn_optimise(-Og tables)
ndfn_optimise(-O1 second_derivatives commands formula api)
ndfn_optimise(-O2 job plot)

# Nothing reads the floating-point flags, and heeding them keeps loops with selects scalar.
target_compile_options(ndfn_engine PRIVATE -fno-trapping-math)
