// The rules for second derivatives. They are built on first use, so they cost other jobs nothing.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "math/function.hpp"

namespace ndfn::math {

// The second partial derivative in the arguments at `a` and `b`, in either order, as a formula over
// the arguments' names. It is "" if there is no rule.
std::string_view second_derivative_of(const Function& function, std::size_t a, std::size_t b);

// The first partial derivative, from the function's entry or from these rules.
std::string_view first_derivative_of(const Function& function, std::size_t a);

// The hidden entry through which such a rule reaches its careful path; null if there is none.
const Function* find_fallback(std::string_view name);

// Those of a function's first derivatives.
std::vector<Function> fallbacks_of(const Function& function);

}  // namespace ndfn::math
