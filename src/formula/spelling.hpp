#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ndfn::formula {

// "; did you mean 'x'?" for the known name nearest to a mistyped one, or "" if none is near.
std::string spelling_hint(std::string_view typed, std::span<const std::string_view> known);

}  // namespace ndfn::formula
