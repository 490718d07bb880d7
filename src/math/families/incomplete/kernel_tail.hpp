// What the kernels of the gamma and beta distributions share. Each computes one tail as a density
// times a ratio, which is a series or a continued fraction.
//
// A ratio is evaluated from its last term to its first, which damps rounding errors. So its number
// of terms must be known in advance, and comes from a formula that was fitted to the arguments.
// `scripts/lengths.py incomplete` checks that the truncation error is then under 2^-30 at single
// grade, and 2^-53 at full grade.
#pragma once

#include <numbers>

#include "math/core/log.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/incomplete/side.hpp"

namespace ndfn::math::incomplete {

using UsesStirling = UsesPieces<gamma::StirlingErrorPieces>;

// A quotient p / q whose division is put off.
template <Lanes V>
struct Quotient {
  V p;
  V q;
};

// Applies r = step(n, r) for n = N, ..., 1 to `start`, where a lane's N is the first multiple of
// the stride above its `terms`. The loop runs as long as the longest lane needs, and a lane is put
// back to `start` until its own N comes, so its neighbours do not change its bits. `terms` is 0 in
// an idle lane.
template <Lanes V, class Step>
NDFN_LANE Quotient<V> recur_down(V terms, Quotient<V> start, Step step) {
  constexpr int stride = 4;  // A matter of speed: lanes are tested once in so many steps.
  Quotient<V> r = start;
  for (int top = (static_cast<int>(largest(terms)) / stride + 1) * stride; top > 0; top -= stride) {
    const Mask<V> waiting = terms < static_cast<double>(top);
    r = {select(waiting, start.p, r.p), select(waiting, start.q, r.q)};
    for (int n = top; n > top - stride; --n) r = step(n, r);
  }
  return r;
}

template <Grade G>
NDFN_LANE constexpr double by_grade(double single, double full) {
  return G == Grade::single ? single : full;
}

// delta(a) in Stirling's formula, Gamma(a) = sqrt(2 pi / a) a^a exp(delta(a) - a).
template <Grade G, Lanes V>
NDFN_OUTLINED V stirling_error_of(const double* table, const V& a) {
  return UsesStirling::look_up<gamma::StirlingErrorPieces, G>(table, a).value;
}

// log(x). It is always at full grade, since a power or a complement magnifies its error.
template <Lanes V>
NDFN_OUTLINED V logarithm(const V& x) {
  return log_of_normal<Grade::full>(x);
}

// factor exp(x), with one rounding where it is subnormal.
template <Lanes V>
NDFN_OUTLINED V exp_times(const Extended<V>& x, const V& factor) {
  return times_exp<Grade::full>(factor, x);
}

// a log(x) + rest.
template <Grade G, Lanes V>
NDFN_OUTLINED Extended<V> add_log_power(const V& a, const Extended<V>& x, const Extended<V>& rest) {
  if constexpr (G == Grade::single) {
    return {mul_add(a, logarithm(x.high), rest.high), 0.0};
  } else {
    const Extended<V> leading = extended_log<G>(x.high);
    const Extended<V> product =
        product_of<G>(Extended<V>{leading.high, leading.low + x.low / x.high}, a);
    const Extended<V> sum = exact_sum(product.high, rest.high);
    return {sum.high, sum.low + (product.low + rest.low)};
  }
}

// The tail that was computed directly. It is at most 0.85 for shapes from 1/2 on, and 0.97 from
// 1/8 on, so that its complement loses about five bits at most.
template <Lanes V>
struct LaneTail {
  V density;  // with respect to s = log(x) for the gamma distribution, and log(x / y) for the beta
  V lambda;   // d log(density) / ds
  V mass;
  Mask<V> is_upper;
};

}  // namespace ndfn::math::incomplete
