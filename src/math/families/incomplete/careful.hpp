// The tails of the gamma, beta and F distributions and their inverses, in long double. Each gives
// its limit where a shape is 0 or infinite, and NaN outside its domain.
#pragma once

#include "math/families/incomplete/side.hpp"
#include "math/precise/long_double.hpp"
#include "math/precise/part.hpp"

namespace ndfn::math::incomplete {

// At a huge shape, a tail depends on the distance from the mean more finely than x can tell. So a
// point holds that too, as lambda: the derivative of the log of the density in log(x), or log(x /
// y).
template <class T>
struct GammaPoint {
  T a;
  LongDouble x;
  T lambda;  // a - x
};

template <class T>
struct BetaPoint {
  T a;
  T b;
  LongDouble x;
  LongDouble y;  // 1 - x
  T lambda;      // a y - b x
};

// Numbers so far beyond a double's range that they give the limits at 0 and infinity.
inline constexpr LongDouble vanishing = 0x1p-3600L;
inline constexpr LongDouble boundless = 0x1p3600L;

inline LongDouble finite_positive(LongDouble a) {
  return a == 0 ? vanishing : a == infinity ? boundless : a;
}

inline bool is_limit(LongDouble shape) {
  return shape == 0 || std::isinf(shape);
}

inline Side opposite(Side side) {
  return side == Side::lower ? Side::upper : Side::lower;
}

inline LongDouble sign_of(Side side) {
  return side == Side::lower ? 1 : -1;
}

LongDouble gamma_tail(Side side, Part part, LongDouble a, LongDouble x);
LongDouble log_gamma_tail(Side side, Part part, LongDouble a, LongDouble x);
LongDouble gamma_quantile(Side side, Part part, LongDouble a, LongDouble p);

LongDouble beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x);
LongDouble log_beta_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble x);
LongDouble beta_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p);

// At a point of the domain whose members are finite, and whose shapes are positive.
LongDouble gamma_tail_at(Side side, Part part, const GammaPoint<LongDouble>& point);
LongDouble beta_tail_at(Side side, Part part, const BetaPoint<LongDouble>& point);

// At x = rate * variable, for doubles of the domain.
GammaPoint<LongDouble> gamma_point_of_product(LongDouble a, LongDouble rate, LongDouble variable);

// The point of a quantile, for a finite a > 0 and 0 < p < 1.
GammaPoint<LongDouble> gamma_quantile_point(Side side, LongDouble a, LongDouble p);

// Of f = (b x) / (a y), which has the F distribution with 2 a and 2 b degrees of freedom.
LongDouble ratio_tail(Side side, Part part, LongDouble a, LongDouble b, LongDouble f);
LongDouble log_upper_ratio_tail(Part part, LongDouble a, LongDouble b, LongDouble f);
LongDouble ratio_quantile(Side side, Part part, LongDouble a, LongDouble b, LongDouble p);

}  // namespace ndfn::math::incomplete
