// The wording of mistakes in names and calls.
#pragma once

#include <string>
#include <string_view>

#include "base/suggestions.hpp"
#include "math/function.hpp"

namespace ndfn::formula {

// With what to write for a name from SciPy or NumPy, or else the function for which it is a slip of
// the pen. `commands` are given where one of them could stand in the function's place.
std::string unknown_function(std::string_view typed,
                             std::span<const std::string_view> commands = {});

// "yn(n, x) takes 2 operands, not 1".
std::string wrong_count(const math::Function& function, std::string_view noun, std::size_t given);

// "; the function of real order is yv", or "" if there is none.
std::string real_order_hint(const math::Function& function);

}  // namespace ndfn::formula
