// Each family's entries in the function table, defined in its families/elementary/table.cpp.
#pragma once

#include <initializer_list>
#include <vector>

#include "math/function.hpp"

namespace ndfn::math {

// For a family whose entries are written in several groups.
inline std::vector<Function> joined(std::initializer_list<std::vector<Function>> groups) {
  std::vector<Function> all;
  for (const auto& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Family airy_family();
Family basic_family();
Family bessel_family();
Family distributions_family();
Family elementary_family();
Family elliptic_family();
Family erf_family();
Family gamma_family();
Family hypergeometric_family();
Family incomplete_family();
Family information_family();
Family integrals_family();
Family lambert_family();
Family modified_bessel_family();
Family polynomials_family();
Family zeta_family();

}  // namespace ndfn::math
