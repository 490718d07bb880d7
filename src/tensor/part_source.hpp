// One real quantity of each element of a complex array, for the commands that look at real ones.
#pragma once

#include <array>
#include <string_view>

#include "tensor/tile.hpp"

namespace ndfn {

enum class ComplexPart { real, imag, abs, angle };

// In that order.
inline constexpr std::array<std::string_view, 4> complex_part_names{"real", "imag", "abs", "angle"};

// It has the type of the array's parts, and missing elements stay missing.
SourcePtr part_source(SourcePtr array, ComplexPart part);

}  // namespace ndfn
