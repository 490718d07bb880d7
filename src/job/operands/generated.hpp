// The operands linspace(...) and arange(...), whose values are made as they are read.
#pragma once

#include <string_view>

#include "tensor/tile.hpp"

namespace ndfn::job {

bool is_generated(std::string_view text);

// Takes the call from the front of `text`. Its arguments are formulas of numbers, such as 2*pi.
SourcePtr take_generated(std::string_view& text);

}  // namespace ndfn::job
