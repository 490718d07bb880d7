// What the names of SciPy, scipy.stats and NumPy are in a formula.
#pragma once

#include <string>
#include <string_view>

namespace ndfn::formula {

// Such as "write deriv(jv(v, x), x)" for jvp, or "" if there is nothing to say. The name has no
// module before it, but a distribution's method has its distribution, as in "norm.cdf".
std::string advice_for_foreign(std::string_view name);

// For a function of real numbers only, a formula that extends it to complex ones. Empty if none
// does.
std::string_view complex_counterpart(std::string_view name);

}  // namespace ndfn::formula
