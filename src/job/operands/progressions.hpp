// NumPy's evenly spaced values, which are made as they are read. Each function takes its bracketed
// arguments from the front of `text`.
#pragma once

#include <string_view>

#include "tensor/tile.hpp"

namespace ndfn::job {

SourcePtr take_arange(std::string_view& text);
SourcePtr take_linspace(std::string_view& text);
SourcePtr take_logspace(std::string_view& text);
SourcePtr take_geomspace(std::string_view& text);

}  // namespace ndfn::job
