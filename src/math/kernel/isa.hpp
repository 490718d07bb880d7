// The instruction sets that kernels are built for, and the choice among them at run time.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ndfn::math {

// Slowest first. cmake/Kernels.cmake has the same list with the compiler's flags.
#if defined(__x86_64__)
enum class Isa { baseline, avx2, avx512 };
inline constexpr std::size_t isa_count = 3;
#elif defined(__aarch64__)
enum class Isa { baseline, neon };
inline constexpr std::size_t isa_count = 2;
#else
enum class Isa { baseline };
inline constexpr std::size_t isa_count = 1;
#endif

std::string_view name_of(Isa isa);

// Whether this program has kernels for it. An installed one has them all.
bool is_built(Isa isa);

// Those that this CPU runs and this program has, slowest first. Throws if there are none.
std::vector<Isa> supported_isas();

// The fastest supported instruction set, or the one that the environment variable NDFN_SIMD names.
Isa chosen_isa();

}  // namespace ndfn::math
