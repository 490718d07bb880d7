// Regions made from the methods. A method has
//
//   covers(point)                        for an ordinary point, as defined below
//   solve<G>([table,] point, covered)    its function at the point, as a Scaled
//
// The derivatives in x are 0F1(; b + 1; x) / b and a M(a + 1, b + 1, x) / b (DLMF 13.3.15). So they
// share each method's code with the values, and what is wanted is a run-time argument here.
#pragma once

#include "math/families/hypergeometric/kernel_expansions.hpp"

namespace ndfn::math::hypergeometric {

template <Confluent C, Lanes V>
NDFN_LANE Point<V> point_of(V a, V b, V x, Wanted wanted) {
  const double shift = wanted == Wanted::in_x ? 1 : 0;
  if constexpr (C == Confluent::limit) return {split(V(1.0)), split(b, shift), split(b), x};
  return {split(a, shift), split(b, shift), split_difference(b, a), x};
}

// No edge is among these. The bounds keep the methods' products finite, and a derivative's terms
// from underflow.
template <Lanes V>
NDFN_OUTLINED Mask<V> is_ordinary(const V& a, const V& b, const V& x, Wanted wanted) {
  const double least = wanted == Wanted::value ? 0 : 0x1p-100;
  return (abs(a) > (wanted == Wanted::in_a ? -1 : least)) & (abs(a) < 0x1p40) &
         (abs(b) > 0x1p-100) & (abs(b) < 0x1p40) & !is_count(-b) & (abs(x) > least) &
         (abs(x) < 0x1p40);
}

template <class Method, Confluent C, Lanes V>
NDFN_OUTLINED Mask<V> is_covered(const V& a, const V& b, const V& x, Wanted wanted) {
  return is_ordinary(a, b, x, wanted) & Method::covers(point_of<C>(a, b, x, wanted));
}

// Most short series have no exponent, and e^0 would change no bit.
template <Lanes V>
NDFN_OUTLINED V result_of(const Scaled<V>& f, const V& a, const V& b, Wanted wanted) {
  const V factor = wanted == Wanted::in_x ? f.factor * (a / b) : f.factor;
  const Extended<V> exponent = normalized(f.exponent);
  return any(!(exponent.high == 0.0)) ? modified_bessel::joined(factor, exponent) : factor;
}

template <class Method, Confluent C, Grade G, Lanes V, class... Prepared>
NDFN_OUTLINED V solved(const V& a, const V& b, const V& x, Wanted wanted,
                       const Prepared&... prepared) {
  const Mask<V> covered = is_covered<Method, C>(a, b, x, wanted);
  const Scaled<V> f = Method::template solve<G>(prepared..., point_of<C>(a, b, x, wanted), covered);
  return result_of(f, a, b, wanted);
}

template <class Method, Wanted W>
struct LimitRegion : Method {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V b, V x) {
    return is_covered<Method, Confluent::limit>(V(1.0), b, x, W);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V b, V x) {
    return solved<Method, Confluent::limit, G>(V(1.0), b, x, W);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V b, V x) {
    return solved<Method, Confluent::limit, G>(V(1.0), b, x, W, table);
  }
};

template <class Method, Wanted W>
struct KummerRegion : Method {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V a, V b, V x) {
    return is_covered<Method, Confluent::kummer>(a, b, x, W);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V a, V b, V x) {
    return solved<Method, Confluent::kummer, G>(a, b, x, W);
  }

  // For a method with Parameters.
  template <Grade G, Lanes V>
  static NDFN_LANE Scaled<V> prepare(V a, V b) {
    return Method::prepare(point_of<Confluent::kummer>(a, b, V(0.0), W));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const Scaled<V>& prepared, V a, V b, V x) {
    return solved<Method, Confluent::kummer, G>(a, b, x, W, prepared);
  }
};

}  // namespace ndfn::math::hypergeometric
