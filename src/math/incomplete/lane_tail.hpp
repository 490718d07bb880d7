// What the kernels of the gamma and beta distributions share.
//
// Their sums run from the last term to the first, which damps rounding errors, and keep a numerator
// and a denominator apart. A lane's number of terms is a fitted bound, rounded up to whole strides.
// The lane is started afresh at each stride until its own first, so its neighbours have no say.
#pragma once

#include "math/elementary/exp_core.hpp"
#include "math/elementary/log_core.hpp"
#include "math/gamma/core.hpp"
#include "math/incomplete/side.hpp"

namespace ndfn::math::incomplete {

using UsesReciprocals = UsesPieces<gamma::ReciprocalPieces>;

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

template <Lanes V>
NDFN_LANE Mask<V> is_tabled_shape(V a) {
  return is_on_grid<gamma::ReciprocalPieces>(a);
}

template <Grade G, Lanes V>
NDFN_OUTLINED V reciprocal_gamma(const double* table, V a) {
  return UsesReciprocals::look_up<gamma::ReciprocalPieces, G>(table, a).value;
}

// a log(x) + rest. The single grade's own logarithm is too short for a factor of 64.
template <Grade G, Lanes V>
NDFN_OUTLINED Extended<V> add_log_power(V a, Extended<V> x, Extended<V> rest) {
  if constexpr (G == Grade::single) {
    return {mul_add(a, log_of_normal<Grade::full>(x.high), rest.high), 0.0};
  } else {
    const Extended<V> logarithm = extended_log<G>(x.high);
    const Extended<V> product =
        product_of<G>(Extended<V>{logarithm.high, logarithm.low + x.low / x.high}, a);
    const Extended<V> sum = exact_sum(product.high, rest.high);
    return {sum.high, sum.low + (product.low + rest.low)};
  }
}

// At full grade always, since a complement magnifies its error.
template <Lanes V>
NDFN_OUTLINED V exponential(Extended<V> x) {
  return exp_of_any<Grade::full>(x);
}

// The tail that was summed, which is at most 0.85 for shapes from 1/2 on.
template <Lanes V>
struct LaneTail {
  V density;  // in log(x), or log(x / y)
  V mass;
  Mask<V> is_upper;
};

template <Side S, Lanes V>
NDFN_LANE V mass_on(const LaneTail<V>& tail) {
  return select(S == Side::upper ? tail.is_upper : !tail.is_upper, tail.mass, 1.0 - tail.mass);
}

}  // namespace ndfn::math::incomplete
