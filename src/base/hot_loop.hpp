#pragma once

// Marks a plain loop that the compiler vectorises well, so that it also gets forms for AVX2 and
// AVX-512, of which the loader chooses. Its results must not depend on that choice.
#if defined(__x86_64__) && !defined(__clang__)
#define NDFN_HOT_LOOP __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define NDFN_HOT_LOOP
#endif

// Stands before a loop whose arrays do not overlap, where GCC would find too many pairs to check.
#ifdef __clang__
#define NDFN_NO_OVERLAP
#else
#define NDFN_NO_OVERLAP _Pragma("GCC ivdep")
#endif
