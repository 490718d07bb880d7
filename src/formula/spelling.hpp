// The wording of mistakes in names and calls.
#pragma once

#include <string>
#include <string_view>

#include "base/suggestions.hpp"
#include "math/function.hpp"

namespace ndfn::formula {

// `others` are names that would do as well as a function's.
std::string unknown_function(std::string_view typed, std::vector<std::string_view> others = {});

// "yn(n, x) takes 2 operands, not 1".
std::string wrong_count(const math::Function& function, std::string_view noun, std::size_t given);

// "; the function of real order is yv", or "" if there is none.
std::string real_order_hint(const math::Function& function);

}  // namespace ndfn::formula
