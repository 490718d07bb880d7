// log, log2, log10 and log1p.
//
//   a normal argument   the method of core/log.hpp
//   a subnormal one     the same for 2^1022 times that
#pragma once

#include "math/core/log.hpp"
#include "math/core/regions.hpp"
#include "math/families/elementary/kernel_f32.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::elementary {

// e log_b(2) + log(1 + f) log_b(e), for a base b of 2 or 10. A base of 0 stands for e.
template <int Base, Grade G, Lanes V>
NDFN_LANE V log_to_base(V e, V f) {
  if constexpr (Base == 0) return log_of_reduced<G>(e, f, V(0.0));
  constexpr double of_two_high = Base == 2 ? 1.0 : constants::lg2_high;
  constexpr double of_two_low = Base == 2 ? 0.0 : constants::lg2_low;
  constexpr double of_e_high = Base == 2 ? constants::log2e_high : constants::log10e_high;
  constexpr double of_e_low = Base == 2 ? constants::log2e_low : constants::log10e_low;

  const Extended<V> natural = log_near_one<G>(f, V(0.0));
  if constexpr (G == Grade::single) {
    return mul_add(natural.high, of_e_high, e * (of_two_high + of_two_low));
  }
  const Extended<V> leading = product_of<G>(Extended<V>{of_e_high, of_e_low}, natural.high);
  const Extended<V> sum = ordered_sum(Base == 2 ? e : e * of_two_high, leading.high);
  const V lost = leading.low + sum.low;
  return sum.high +
         mul_add(natural.low, of_e_high, Base == 2 ? lost : mul_add(e, of_two_low, lost));
}

template <int Base>
struct LogOfNormal : CoversPositiveNormal {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const ReducedLog<V> reduced = reduce_log(x);
    return log_to_base<Base, G>(reduced.e, reduced.f);
  }
};

// With the exponent field of 1, the encoding of a subnormal x is that of 1 + 2^1022 x.
template <int Base>
struct LogOfSubnormal {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (x > 0.0) & (x < 0x1p-1022);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const ReducedLog<V> reduced = reduce_log(V::from_bits(bits_of(x) | bits_of_one) - 1.0);
    return log_to_base<Base, G>(reduced.e - 1022.0, reduced.f);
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

template <Lanes V>
NDFN_LANE Edges<V> edges_of_log(V x, double pole) {
  return Edges<V>().at(x == pole, -infinity).at(x == infinity, infinity).undefined(x < pole);
}

template <int Base>
struct Logarithm
    : WithF32<F32Log<Base>, Kernel<1, LogOfNormal<Base>, AtFullGrade<LogOfSubnormal<Base>>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return edges_of_log(x, 0);
  }
};

struct Log : Logarithm<0> {};
struct Log2 : Logarithm<2> {};
struct Log10 : Logarithm<10> {};

struct Log1p : WithF32<F32LogOfOnePlus, Kernel<1, LogOfOnePlus>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return edges_of_log(x, -1);
  }
};

}  // namespace ndfn::math::elementary
