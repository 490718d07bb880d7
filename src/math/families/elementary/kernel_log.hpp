// log, log2, log10 and log1p.
//
//   a normal argument   the method of core/log.hpp
//   the pole            -inf
//
// The careful path takes subnormal arguments and inf.
#pragma once

#include "math/core/log.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"

namespace ndfn::math::elementary {

struct NaturalLog : CoversPositiveNormal {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return log_of_normal<G>(x);
  }
};

// e log_b(2) + log(1 + f) log_b(e), for a base b of 2 or 10.
template <int Base>
struct LogToBase : CoversPositiveNormal {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr double of_two_high = Base == 2 ? 1.0 : constants::lg2_high;
    constexpr double of_two_low = Base == 2 ? 0.0 : constants::lg2_low;
    constexpr double of_e_high = Base == 2 ? constants::log2e_high : constants::log10e_high;
    constexpr double of_e_low = Base == 2 ? constants::log2e_low : constants::log10e_low;

    const ReducedLog<V> reduced = reduce_log(x);
    const Extended<V> natural = log_near_one<G>(reduced.f, V(0.0));
    if constexpr (G == Grade::single) {
      return mul_add(natural.high, of_e_high, reduced.e * (of_two_high + of_two_low));
    }
    const Extended<V> leading = product_of<G>(Extended<V>{of_e_high, of_e_low}, natural.high);
    const Extended<V> sum = ordered_sum(reduced.e * of_two_high, leading.high);
    const V small = mul_add(reduced.e, of_two_low, leading.low + sum.low);
    return sum.high + mul_add(natural.low, of_e_high, small);
  }
};

struct LogOfOnePlus {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return suits_log1p(x);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return copysign(log1p_of<G>(x), x);
  }
};

struct Log : WithF32<F32Log<0>, Kernel<1, NaturalLog, FallsToPoleAt<0>>> {};
struct Log2 : WithF32<F32Log<2>, Kernel<1, LogToBase<2>, FallsToPoleAt<0>>> {};
struct Log10 : WithF32<F32Log<10>, Kernel<1, LogToBase<10>, FallsToPoleAt<0>>> {};
struct Log1p : WithF32<F32LogOfOnePlus, Kernel<1, LogOfOnePlus, FallsToPoleAt<-1>>> {};

}  // namespace ndfn::math::elementary
