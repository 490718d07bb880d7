// Table entries from a careful function that takes a side and a part before its arguments.
#pragma once

#include "math/families/incomplete/careful.hpp"
#include "math/function.hpp"

namespace ndfn::math::incomplete {

template <auto F, Side S, Part P = Part::value>
double careful_part(const double* args) {
  if constexpr (requires { F(S, P, 0, 0); }) {
    return static_cast<double>(F(S, P, args[0], args[1]));
  } else {
    return static_cast<double>(F(S, P, args[0], args[1], args[2]));
  }
}

// A hidden entry.
template <auto F, Side S, Part P>
Function derivative_entry(std::string_view name, const std::vector<Argument>& arguments,
                          const KernelByIsa& kernel) {
  return {.name = name, .arguments = arguments, .kernel = kernel, .careful = careful_part<F, S, P>};
}

}  // namespace ndfn::math::incomplete
