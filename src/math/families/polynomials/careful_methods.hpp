// The careful methods. Each needs n >= 1 and finite arguments.
#pragma once

#include "math/families/polynomials/careful_form.hpp"

namespace ndfn::math::polynomials {

using Result = BinaryScaled<LongDouble>;

inline constexpr Result unsolved_result{not_a_number};

// A method runs on dual numbers only when their derivative is what is asked for.
template <class T>
T wanted_part(const T& a) {
  return a;
}

template <class T>
T wanted_part(const Dual<T>& a) {
  return a.derivative;
}

struct Recurred {
  Result result;
  bool is_beside_zero;  // so that its relative error may be over 2^-30
};

// For a positive weight: a > 0 and b > 0. The error is relative to the neighbouring peak.
Recurred by_recurrence(const Problem& problem);

// For any parameters, with a small relative error. NaN if 4096 bits were too few.
Result in_balls(const Problem& problem);

// The hypergeometric function that is a Jacobi form's polynomial over its value at z = 0, from so
// many terms of its series.
Result by_leading_terms(const Problem& problem, int terms);

// Jacobi and Gegenbauer polynomials and their derivatives in x, for degrees from 50,000 to 2^53
// and 0 < a, b <= 53.
Result by_expansion(const Problem& problem);

// The choice among those, at any degree and arguments.
Result solve(const Problem& p);

// P_n^m(x) over C_(n-|m|)^(|m| + 1/2)(x) (DLMF 18.11.1 and 14.9.3), without the first `lowered` of
// its |m| factors `sine`.
Result associated_factor(double m, LongDouble n, LongDouble sine, int lowered);

}  // namespace ndfn::math::polynomials
