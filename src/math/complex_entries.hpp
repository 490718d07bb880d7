// For the tables of complex functions.
#pragma once

#include "math/function.hpp"

namespace ndfn::math {

// An entry that has a complex result. `name` is "complex_" and then that of the real function, if
// it takes that one's place.
inline Function complex_entry(std::string_view name, Function function) {
  constexpr std::string_view prefix = "complex_";
  function.name = name;
  if (function.written_as.empty() && name.starts_with(prefix))
    function.written_as = name.substr(prefix.size());
  function.has_smooth_rules = true;
  function.yields = Yields::complex;
  return function;
}

// A function of one complex argument that has a kernel. `cut` says where it is not continuous.
inline Function with_kernel(std::string_view name, KernelByIsa kernel, ComplexPath careful,
                            std::string_view derivative, std::string_view cut = "",
                            std::string_view amplitude = "") {
  return complex_entry(name, {.arguments = {complex_argument("x")},
                              .domain = cut,
                              .amplitude = amplitude,
                              .derivatives = {derivative},
                              .kernel = kernel,
                              .careful_complex = careful});
}

// One that is computed, and differentiated, as a formula over others.
inline Function with_formula(std::string_view name, std::string_view formula,
                             std::string_view cut = "", std::string_view amplitude = "") {
  return complex_entry(name, {.arguments = {complex_argument("x")},
                              .domain = cut,
                              .amplitude = amplitude,
                              .derivatives = {as_equivalent},
                              .equivalent = formula});
}

inline constexpr std::string_view cut_on_negative_axis = "Its cut is the negative real axis.";

}  // namespace ndfn::math
