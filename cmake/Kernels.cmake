# Compiles every family's kernels.cpp once for each instruction set of src/math/kernel/isa.hpp.

file(GLOB kernel_sources CONFIGURE_DEPENDS src/math/families/*/kernels.cpp)
list(TRANSFORM kernel_sources REPLACE ".*/([^/]+)/kernels\\.cpp$" "\\1" OUTPUT_VARIABLE kernel_families)
set(NDFN_ISAS "")

# `fuses` says whether multiply-add rounds once. `in_flight` numbers the vectors that step together.
function(ndfn_add_kernels isa fuses in_flight)
  if(NDFN_SANITIZE)
    set(in_flight 0,1) # Instrumented code compiles slowly.
  endif()
  add_library(ndfn_kernels_${isa} OBJECT EXCLUDE_FROM_ALL ${kernel_sources})
  target_compile_definitions(ndfn_kernels_${isa} PRIVATE
    NDFN_ISA=${isa} NDFN_ISA_FUSES=${fuses} NDFN_VECTORS_IN_FLIGHT=${in_flight}
    HWY_COMPILE_ONLY_STATIC)
  target_compile_options(ndfn_kernels_${isa} PRIVATE ${ARGN} $<$<CONFIG:Release>:-O2>)
  target_link_libraries(ndfn_kernels_${isa} PRIVATE hwy::hwy)
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(ndfn_kernels_${isa} PRIVATE <hwy/highway.h>)
  endif()
  set(NDFN_ISAS ${NDFN_ISAS} ${isa} PARENT_SCOPE)
endfunction()

ndfn_add_kernels(baseline 0 0,1)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Highway takes a target only with all of these, though no kernel uses AES or CLMUL.
  set(avx2_flags -mavx2 -mfma -mbmi -mbmi2 -mf16c -maes -mpclmul)
  ndfn_add_kernels(avx2 1 0,1,2,3 ${avx2_flags})
  ndfn_add_kernels(avx512 1 0,1,2,3 ${avx2_flags}
    -mavx512f -mavx512vl -mavx512dq -mavx512bw -mavx512cd)
  # GCC's own intrinsics set these off, and a precompiled header loses Highway's pragmas.
  target_compile_options(ndfn_kernels_avx512 PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized -Wno-maybe-uninitialized>)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  ndfn_add_kernels(neon 1 0,1,2,3 -march=armv8-a+crypto)
  target_compile_options(ndfn_kernels_baseline PRIVATE
    -UHWY_COMPILE_ONLY_STATIC -DHWY_COMPILE_ONLY_SCALAR)
endif()

# Sets `result` to the objects that give a program the kernels of the listed instruction sets.
function(ndfn_kernel_objects result)
  list(TRANSFORM ARGN PREPEND "isa == Isa::" OUTPUT_VARIABLE is_built)
  list(JOIN is_built " || " is_built)
  foreach(family IN LISTS kernel_families)
    string(APPEND kernel_lists "#include \"math/families/${family}/kernel_list.hpp\"\n")
    foreach(isa IN LISTS NDFN_ISAS)
      if(NOT isa IN_LIST ARGN)
        string(APPEND absent_kernels
          "template CompiledKernel compiled<${family}::Kernels, Isa::${isa}>(std::size_t);\n")
      endif()
    endforeach()
  endforeach()
  configure_file(src/math/kernel/built_isas.cpp.in ${result}.cpp @ONLY)
  add_library(ndfn_${result} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${result}.cpp)

  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:ndfn_kernels_\\0>")
  set(${result} $<TARGET_OBJECTS:ndfn_${result}> ${ARGN} PARENT_SCOPE)
endfunction()

# The sanitizers report only on code that runs, so their build may leave instruction sets out.
set(NDFN_LIBRARY_ISAS "" CACHE STRING "A list of the instruction sets to build, if not all of them")
if(NOT NDFN_LIBRARY_ISAS)
  set(NDFN_LIBRARY_ISAS ${NDFN_ISAS})
endif()
ndfn_kernel_objects(library_kernels ${NDFN_LIBRARY_ISAS})
target_sources(ndfn PRIVATE ${library_kernels})
