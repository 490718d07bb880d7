// Each family's entries in the function table, defined in its table.cpp.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "math/function.hpp"

namespace ndfn::math {

// For a family whose entries are written in several groups. They come as an array, from which they
// can be moved, since copying them would lengthen every start of the program.
template <std::size_t count>
std::vector<Function> joined(std::vector<Function> (&&groups)[count]) {
  std::vector<Function> all;
  for (auto& group : groups) std::move(group.begin(), group.end(), std::back_inserter(all));
  return all;
}

Family airy_family();
Family basic_family();
Family bessel_family();
Family complex_bessel_family();
Family complex_elementary_family();
Family complex_erf_family();
Family complex_gamma_family();
Family complex_integrals_family();
Family distributions_family();
Family elementary_family();
Family elliptic_family();
Family erf_family();
Family gamma_family();
Family gauss_family();
Family harmonics_family();
Family hypergeometric_family();
Family incomplete_family();
Family information_family();
Family integrals_family();
Family kelvin_family();
Family lambert_family();
Family modified_bessel_family();
Family noncentral_family();
Family polylog_family();
Family polynomials_family();
Family struve_family();
Family zeta_family();

}  // namespace ndfn::math
