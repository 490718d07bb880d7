#pragma once

// Marks a plain loop that the compiler vectorises well, so that it also gets a form for AVX2, which
// the loader chooses. Its results must not depend on that choice.
#if defined(__x86_64__) && !defined(__clang__)
#define NDFN_HOT_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define NDFN_HOT_LOOP
#endif
