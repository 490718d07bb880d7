// What the help says of the functions whose last resort is careful_saddles.hpp.
#pragma once

#include <string_view>

namespace ndfn::math::summation {

inline constexpr std::string_view unsolved_by_saddles =
    "Some points where an argument is over 1e30 in size, or is within 1e-30 of 0 without being 0. "
    "For a derivative in a parameter, also some where a parameter is over 500 or under 1e-6 in "
    "size.";

inline constexpr std::string_view amplitude_of_saddles =
    "Where a parameter is over 100 in size and the function oscillates, its neighbouring peaks.";

}  // namespace ndfn::math::summation
