// Labels. All text here is valid UTF-8 without control characters.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/utf8.hpp"

namespace ndfn::plot {

// The room that a text takes.
using Measure = std::function<double(std::string_view)>;

// With an ellipsis for as much of its middle as does not fit, or exceeds 200 characters.
std::string shortened(std::string_view text, double room, const Measure& measure);

// A number such as -2.5e-7 as print has it: −2.5×10⁻⁷.
std::string typeset(std::string_view number);

}  // namespace ndfn::plot
