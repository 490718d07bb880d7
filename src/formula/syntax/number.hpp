#pragma once

#include <optional>
#include <string_view>

namespace ndfn::formula {

// Whether the text is a number, such as 3, +.5, -1e3, -inf or nan.
bool is_number(std::string_view text);

// Empty if it is not one. Throws for an integer that float64 would alter.
std::optional<double> parse_number(std::string_view text);

}  // namespace ndfn::formula
