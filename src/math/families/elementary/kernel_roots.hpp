// Square and cube roots, and their reciprocals.
//
// For cbrt, |x| = 8^q t with t in [1/2, 4). A polynomial guesses t^(-1/3) to 16 bits, a binomial
// series turns that into the root without a division, and at full grade one step of Newton's method
// on the exact residual follows.
#pragma once

#include <cstdint>

#include "math/core/exp.hpp"
#include "math/core/log.hpp"
#include "math/families/elementary/kernel_f32.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::elementary {

// The square root is correctly rounded on float lanes too, so it is its own f32 region.
template <bool Reciprocal>
struct SquareRoot {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Reciprocal ? (x > 0.0) & (x < infinity) : x >= 0.0;
  }

  template <Grade G = Grade::full, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return Reciprocal ? 1.0 / sqrt(x) : sqrt(x);
  }
};

struct CubeRoot {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return is_positive_normal(abs(x));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    constexpr std::uint64_t fraction_bits = (std::uint64_t{1} << 52) - 1;
    const V m = V::from_bits((bits_of(x) & fraction_bits) | bits_of_one);
    const V e = exponent_of_field<V>(bits_of(abs(x)) >> 52);
    const V shifted = mul_add(e, 1.0 / 3, exponent_shift);
    const V j = neg_mul_add(shifted - exponent_shift, 3.0, e);
    const V t = m * power_of_two(j + exponent_shift);

    // t = 2^j m with j = -1, 0 or 1, and at those three 2^(-j/3) = 1 + c1 j + c2 j^2.
    constexpr double c1 = (1 / constants::cbrt2_high - constants::cbrt2_high) / 2;
    constexpr double c2 = (1 / constants::cbrt2_high + constants::cbrt2_high) / 2 - 1;
    const V inverse = polynomial<G, fits::inverse_cbrt>(m) * mul_add(mul_add(j, c2, c1), j, 1.0);

    // With h = 1 - t inverse^3, the root is guess (1 - h)^(-2/3) = guess (1 + 2h/3 + 5h^2/9 + ...).
    const V guess = t * (inverse * inverse);
    const V h = neg_mul_add(guess, inverse, 1.0);
    V root = mul_add(guess * h, mul_add(h, 5.0 / 9, 2.0 / 3), guess);
    if constexpr (G == Grade::full) {
      const Extended<V> square = exact_product(root, root);
      const V defect = neg_mul_add(square.low, root, residual(square.high, root, t));
      root = mul_add(defect, inverse * inverse * (1.0 / 3), root);
    }
    return copysign(root * power_of_two(shifted), x);
  }
};

struct ReciprocalCubeRoot : CubeRoot {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    return 1.0 / CubeRoot::evaluate<G>(x);
  }
};

// An odd root at 0 and at infinity, or its reciprocal.
template <bool Reciprocal, Lanes V>
NDFN_LANE Edges<V> edges_of_root(V x) {
  return Edges<V>()
      .at(x == 0.0, Reciprocal ? copysign(V(infinity), x) : x)
      .at(abs(x) == infinity, Reciprocal ? copysign(V(0.0), x) : x);
}

struct Sqrt : WithF32<SquareRoot<false>, Kernel<1, SquareRoot<false>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().undefined(x < 0.0);
  }
};

struct Rsqrt : WithF32<F32ReciprocalRoot, Kernel<1, SquareRoot<true>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return edges_of_root<true>(x).undefined(x < 0.0);
  }
};

struct Cbrt : WithF32<F32CubeRoot<false>, Kernel<1, CubeRoot>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return edges_of_root<false>(x);
  }
};

struct Rcbrt : WithF32<F32CubeRoot<true>, Kernel<1, ReciprocalCubeRoot>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return edges_of_root<true>(x);
  }
};

}  // namespace ndfn::math::elementary
