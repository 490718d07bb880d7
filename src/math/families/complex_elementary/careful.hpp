// The careful paths of the complex elementary functions. Each takes the parts of its arguments.
#pragma once

#include <complex>

#include "math/precise/long_double.hpp"

namespace ndfn::math::complex_elementary {

using Result = std::complex<double>;
using Precise = std::complex<LongDouble>;

// For the functions of the C library, which follow its Annex G.
template <Precise (*F)(const Precise&)>
Result library_path(const double* z) {
  return Result(F({z[0], z[1]}));
}

Result careful_product(const double* parts);
Result careful_quotient(const double* parts);
Result careful_exp2(const double* z);
Result careful_exp10(const double* z);
Result careful_expm1(const double* z);
Result careful_log1p(const double* z);
Result careful_sinpi(const double* z);
Result careful_cospi(const double* z);
Result careful_pow(const double* parts);
Result careful_xlogy(const double* parts);
Result careful_xlog1py(const double* parts);

}  // namespace ndfn::math::complex_elementary
