#pragma once

#include <cstdint>

namespace ndfn::math {

// The NaN that `ismissing` looks for. The engine checks that it is the one that sources give.
inline constexpr std::uint64_t missing_bits = 0x7ffb4b4b40000000ULL;

}  // namespace ndfn::math
