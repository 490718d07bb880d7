// The instruction sets that kernels are built for, and the choice among them at run time.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ndfn::math {

// Slowest first. cmake/Kernels.cmake has the same list with the compiler's flags.
#if defined(__x86_64__)
enum class Target { baseline, avx2, avx512 };
inline constexpr std::size_t target_count = 3;
#elif defined(__aarch64__)
enum class Target { baseline, neon };
inline constexpr std::size_t target_count = 2;
#else
enum class Target { baseline };
inline constexpr std::size_t target_count = 1;
#endif

std::string_view name_of(Target target);

// Those that this CPU runs, slowest first.
std::vector<Target> supported_targets();

// The fastest supported target, or the one that the environment variable NDFN_SIMD names.
Target chosen_target();

}  // namespace ndfn::math
