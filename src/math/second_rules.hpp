// How each family's second_derivatives.cpp states its rules.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "math/function.hpp"

namespace ndfn::math {

// A formula that keeps the contract only for some arguments has a condition that says for which,
// and a careful path for the others, its fallback. That path never sees a NaN argument.
struct SecondRule {
  std::string_view function;
  std::string pair;  // the names of two arguments, as in "v x"; or one, for `in_rule_book`
  std::string formula;
  std::string trusted{};  // it may name the formula's steps, and its result as `estimate`
  CarefulPath careful = nullptr;
  std::vector<std::string> careful_arguments{};  // formulas; by default the function's arguments
};

using SecondRules = std::vector<SecondRule>;

SecondRules airy_second_rules();
SecondRules bessel_second_rules();
SecondRules distributions_second_rules();
SecondRules elementary_second_rules();
SecondRules elliptic_second_rules();
SecondRules erf_second_rules();
SecondRules gamma_second_rules();
SecondRules gauss_second_rules();
SecondRules hypergeometric_second_rules();
SecondRules incomplete_second_rules();
SecondRules information_second_rules();
SecondRules integrals_second_rules();
SecondRules kelvin_second_rules();
SecondRules lambert_second_rules();
SecondRules modified_bessel_second_rules();
SecondRules noncentral_second_rules();
SecondRules polylog_second_rules();
SecondRules polynomials_second_rules();
SecondRules struve_second_rules();
SecondRules zeta_second_rules();

// The kernel that settles the elements with a NaN argument, and leaves the rest to a careful path.
KernelByIsa fallback_kernel(std::size_t arity);

}  // namespace ndfn::math
