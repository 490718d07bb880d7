// The operands that are no file: lists, and calls such as linspace(...).
#pragma once

#include <string_view>

#include "tensor/tile.hpp"

namespace ndfn::job {

bool is_generated(std::string_view text);

// Takes the list or call from the front of `text`. Its items are formulas of numbers, such as 2*pi.
SourcePtr take_generated(std::string_view& text);

}  // namespace ndfn::job
