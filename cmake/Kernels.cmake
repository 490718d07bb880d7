# Compiles every family's kernels.cpp once for each target of src/math/kernel/isa.hpp.

file(GLOB kernel_sources CONFIGURE_DEPENDS src/math/families/*/kernels.cpp)
set(NDFN_ISAS "")

# `fuses` says whether multiply-add rounds once. `in_flight` numbers the vectors that step together.
function(ndfn_add_kernels name fuses in_flight)
  if(NDFN_SANITIZE)
    set(in_flight 0,1) # Instrumented code compiles slowly.
  endif()
  add_library(ndfn_kernels_${name} OBJECT ${kernel_sources})
  target_compile_definitions(ndfn_kernels_${name} PRIVATE
    NDFN_ISA=${name} NDFN_ISA_FUSES=${fuses} NDFN_VECTORS_IN_FLIGHT=${in_flight}
    HWY_COMPILE_ONLY_STATIC)
  target_compile_options(ndfn_kernels_${name} PRIVATE ${ARGN} $<$<CONFIG:Release>:-O2>)
  target_link_libraries(ndfn_kernels_${name} PRIVATE hwy::hwy)
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(ndfn_kernels_${name} PRIVATE <hwy/highway.h>)
  endif()
  target_sources(ndfn PRIVATE $<TARGET_OBJECTS:ndfn_kernels_${name}>)
  set(NDFN_ISAS ${NDFN_ISAS} ${name} PARENT_SCOPE)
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
# Highway's library has the assertion handler of debug builds.
target_link_libraries(ndfn PRIVATE hwy::hwy)
