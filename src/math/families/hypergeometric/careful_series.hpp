// The power series of 1F1(a; b; x) (DLMF 13.2.2) and of 0F1(; b; x), times e^scale.
#pragma once

#include "math/families/hypergeometric/careful_approximation.hpp"

namespace ndfn::math::hypergeometric {

// b is no pole, unless the series ends before it is reached.
struct Series {
  std::optional<Parameter> a;
  Parameter b;
  LongDouble x;
  LongDouble scale = 0;

  // Whether the terms after the kth add up to no more than a modest multiple of it.
  bool falls_from(LongDouble k) const;
};

// In long double. It knows nothing if there are too many terms.
Approximation sum_in_long_double(const Series& series, const Goal& goal);

// In as many limbs as the cancellation takes, within a limit on the work. `rough` is the sum in
// long double, whose error tells the size of the terms.
std::optional<double> sum_in_big_floats(const Series& series, const Goal& goal,
                                        const Approximation& rough);

inline constexpr double few_terms_limit = 512;

inline bool suits_few_terms(double parameter) {
  return parameter > 0x1p-10 && parameter < few_terms_limit;
}

// For positive arguments under few_terms_limit, where nothing cancels or overflows. The ratio of
// terms is numerator(k) / ((b + k) (k + 1)), and two terms share a division.
template <class Numerator>
LongDouble sum_of_few_terms(LongDouble b, const Numerator& numerator) {
  LongDouble term = 1;
  LongDouble sum = 1;
  for (LongDouble k = 0; term > 0x1p-60L * sum; k += 2) {
    const LongDouble second_denominator = (b + k + 1) * (k + 2);
    const LongDouble shared = term * (numerator(k) / ((b + k) * (k + 1) * second_denominator));
    term = shared * numerator(k + 1);
    sum += shared * second_denominator + term;
  }
  return sum;
}

}  // namespace ndfn::math::hypergeometric
