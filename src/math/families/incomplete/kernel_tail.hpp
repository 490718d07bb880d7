// What the kernels of the gamma and beta distributions share.
//
// Their sums run from the last term to the first, which damps rounding errors, and keep a numerator
// and a denominator apart. A lane's number of terms is a fitted bound, rounded up to whole strides.
// The lane is started afresh at each stride until its own first, so its neighbours have no say.
#pragma once

#include <numbers>

#include "math/core/log.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/gamma/kernel_core.hpp"
#include "math/families/incomplete/side.hpp"

namespace ndfn::math::incomplete {

using UsesStirling = UsesPieces<gamma::StirlingErrorPieces>;

inline constexpr int stride = 4;

// `terms` is 0 in an idle lane.
template <Lanes V>
NDFN_LANE int first_stride(V terms) {
  return (static_cast<int>(largest(terms)) / stride + 1) * stride;
}

template <Grade G>
NDFN_LANE constexpr double by_grade(double single, double full) {
  return G == Grade::single ? single : full;
}

template <Grade G, Lanes V>
NDFN_OUTLINED V stirling_error_of(const double* table, const V& a) {
  return UsesStirling::look_up<gamma::StirlingErrorPieces, G>(table, a).value;
}

// At full grade always, since a power or a complement magnifies its error.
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

// The tail that was summed, which is at most 0.85 for shapes from 1/2 on.
template <Lanes V>
struct LaneTail {
  V density;  // in log(x), or log(x / y)
  V lambda;   // the derivative of its logarithm
  V mass;
  Mask<V> is_upper;
};

}  // namespace ndfn::math::incomplete
