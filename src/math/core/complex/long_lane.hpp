// The overloads for a LongLane of the functions in this folder.
#pragma once

#include <complex>
#include <span>
#include <vector>

#include "math/core/complex/exponential.hpp"
#include "math/core/complex/logarithm.hpp"
#include "math/core/long_lane.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math {

using LongComplex = Complex<LongLane>;
using LongTwofold = Twofold<LongLane>;

LongTwofold as_twofold(quad::Real x);

LongComplex unit(const LongTwofold& x);
LongComplex half_turns(const LongLane& x);
LongLane real_expm1(const LongLane& x);
LongComplex times_real_exp(const LongComplex& factor, const LongTwofold& x);
LongComplex complex_log(const LongComplex& z);

// These two are within 2^-110.
LongTwofold twofold_log(LongTwofold x);
Complex<LongTwofold> twofold_log(const Complex<LongTwofold>& z);

// A kernel's copy of a table that the careful path has in full.
inline std::vector<double> as_doubles(std::span<const LongDouble> table) {
  return {table.begin(), table.end()};
}

inline LongComplex long_complex(double re, double im) {
  return {re, im};
}

inline std::complex<double> as_result(LongComplex z) {
  return {static_cast<double>(z.re.value), static_cast<double>(z.im.value)};
}

inline constexpr std::complex<double> complex_nan{not_a_number, not_a_number};

}  // namespace ndfn::math
