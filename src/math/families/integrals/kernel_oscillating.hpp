// The sine and cosine integrals, and Fresnel's.
//
//   si, ci   |x| < 64           tables; for ci a second one from 2^-7 to 4, and below
//                               that kernel_small.hpp
//            up to 2^20         the auxiliary functions' asymptotic series (DLMF 6.12.3 and 6.12.4)
//            beyond             two terms of them; for ci only up to 2^50
//   S, C     |x| < 10           tables; for S under 1/4, x^3 times a table
//            beyond             the same series (DLMF 7.12.2 and 7.12.3)
//
// The series are F and G of auxiliary_series:
//
//   v = 1,   y = x            si = pi/2 - (F cos(y) + G sin(y)) / x
//                             ci =        (F sin(y) - G cos(y)) / x
//   v = 1/2, y = pi x^2 / 2   S  = 1/2  - (F cos(y) + G sin(y)) / (pi x)
//                             C  = 1/2  + (F sin(y) - G cos(y)) / (pi x)
//
// The first term left out is under 2^-55 with 9 terms at x = 64, and under 2^-53 with 5 terms at
// x = 10 (`scripts/lengths.py integrals`). The bound 2^20 is that of reduce_angle.
#pragma once

#include "math/core/piecewise.hpp"
#include "math/core/trig.hpp"
#include "math/families/integrals/careful.hpp"
#include "math/families/integrals/kernel_small.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::integrals {

// F = 1 - (v)_2 / y^2 + (v)_4 / y^4 - ... and G = v / y - (v)_3 / y^3 + ...
template <Lanes V>
NDFN_LANE Pair<V> auxiliary_series(double v, V inverse_y, int terms) {
  const V u = inverse_y * inverse_y;
  V f = 1.0;
  V g = 1.0;
  for (int k = terms - 1; k > 0; --k) {
    const double m = v + 2 * k - 1;
    f = neg_mul_add(u * (m * (m - 1)), f, 1.0);
    g = neg_mul_add(u * (m * (m + 1)), g, 1.0);
  }
  return {f, g * (v * inverse_y)};
}

enum class Wave { sine, cosine };

// The integral less its limit, before the division by x or pi x. That is -(F cos + G sin) for the
// sine, and F sin - G cos for the cosine. The first is the second, a right angle earlier.
template <Wave W, Grade G, Lanes V>
NDFN_LANE V remainder_of(Pair<V> auxiliary, const Angle<V>& angle) {
  const auto right_angles = W == Wave::sine ? angle.right_angles - 1 : angle.right_angles;
  const V f = auxiliary.first;
  const V g = auxiliary.second;
  const V sine = rounded<G>(sine_near_zero<G>(angle.rest));
  const V cosine = rounded<G>(cosine_near_zero<G>(angle.rest));
  const V value = select(has_odd_bits<V>(right_angles), mul_add(f, cosine, g * sine),
                         mul_sub(f, sine, g * cosine));
  return negate_if_odd(value, right_angles >> 1);
}

struct SiPieces {
  static constexpr Grid grid = even_grid(0, 64, 3);
  static constexpr Terms terms{8, 8};
  static LongDouble value(LongDouble x) { return si(x); }
};

struct NearCiPieces {
  static constexpr Grid grid = octave_grid(-7, 2, 4);
  static constexpr Terms terms{8, 12};
  static constexpr double error = 0x1p-30;
  static LongDouble value(LongDouble x) { return ci(x); }
};

struct FarCiPieces {
  static constexpr Grid grid = even_grid(4, 64, 3);
  static constexpr Terms terms{8, 8};
  static constexpr double error = 0x1p-33;
  static LongDouble value(LongDouble x) { return ci(x); }
};

// `error` is that of the remainder, before its division by |x|.
template <Wave W, Grade G, Lanes V>
NDFN_LANE auto sici_from(V x, V inverse, Pair<V> auxiliary, const Angle<V>& angle,
                         [[maybe_unused]] V error) {
  const V remainder = remainder_of<W, G>(auxiliary, angle) * inverse;
  if constexpr (W == Wave::sine) {
    return negate_by(constants::pi_high / 2 + (constants::pi_low / 2 + remainder), x);
  } else {
    return Estimate<V>{remainder, inverse * error * floor_of(1)};
  }
}

template <Wave W>
struct LargeSici {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) >= 64.0) & (abs(x) <= moderate_angle);
  }

  // Beside a zero of ci, both of the terms that cancel are about 1 / x.
  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(V x) {
    const V inverse = 1.0 / abs(x);
    return sici_from<W, G>(x, inverse, auxiliary_series(1, inverse, 9), reduce_angle<G>(abs(x)),
                           inverse * 0x1p-49);
  }
};

// In two parts x / pi is within 2^-103 of itself, so up to 2^50 the angle is within 2^-50. Beyond,
// si needs no angle, as its remainder is under 2^-50.
template <Wave W>
struct HugeSici {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return (abs(x) > moderate_angle) & (abs(x) < (W == Wave::sine ? infinity : 0x1p50));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE auto evaluate(V x) {
    const V size = at_most(abs(x), 0x1p60);
    const auto [high, low] =
        quotient_of<G>(Extended<V>{size, 0.0}, Extended<V>{constants::pi_high, constants::pi_low});
    const Angle<V> angle = reduce_half_turns<G>(neg_mul_add(rint(0.5 * high), 2.0, high) + low);
    const V inverse = 1.0 / size;
    return sici_from<W, G>(x, inverse, auxiliary_series(1, inverse, 2), angle, V(0x1p-49));
  }
};

template <Wave W>
struct FresnelPieces {
  static constexpr Grid grid = even_grid(0, 10, 5);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return W == Wave::sine ? fresnel_s(x) : fresnel_c(x); }
};

// S(x) / x^3 - 1/2. The ratio is near pi / 6, so this is small and its rounding hardly counts.
struct FresnelSOverCube {
  static constexpr Grid grid = even_grid(0, 0.25, 5);
  static constexpr Terms terms{4, 8};
  static LongDouble value(LongDouble x) { return fresnel_s(x) / (x * x * x) - 0.5L; }
};

struct SmallFresnelS : Piecewise<FresnelSOverCube, Symmetry::even> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V abs_x = abs(x);
    const V excess = look_up<FresnelSOverCube, G>(table, abs_x).value;
    const Extended<V> cube = product_of<G>(exact_product(abs_x, abs_x), abs_x);
    return negate_by(mul_add(cube.high, 0.5, mul_add(cube.high, excess, 0.5 * cube.low)), x);
  }
};

struct MiddleFresnelS : Piecewise<FresnelPieces<Wave::sine>, Symmetry::odd> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return Piecewise::covers(x) & !SmallFresnelS::covers(x);
  }
};

template <Wave W>
struct LargeFresnel {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) >= 10.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    // From 2^60 on, 1 / (pi x) is under 2^-61 and the result rounds to 1/2.
    const V abs_x = at_most(abs(x), 0x1p60);
    // y / pi = x^2 / 2 is exact in two parts, and the high one is taken modulo 2.
    const auto [high, low] = exact_product(0.5 * abs_x, abs_x);
    const Angle<V> angle = reduce_half_turns<G>(neg_mul_add(rint(0.5 * high), 2.0, high) + low);
    const V inverse = std::numbers::inv_pi / abs_x;
    const Pair<V> auxiliary = auxiliary_series(0.5, 2 * constants::pi_high * inverse * inverse, 5);
    return negate_by(mul_add(remainder_of<W, G>(auxiliary, angle), inverse, 0.5), x);
  }
};

struct Si : Kernel<1, Piecewise<SiPieces, Symmetry::odd>, AtFullGrade<LargeSici<Wave::sine>>,
                   AtFullGrade<HugeSici<Wave::sine>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) == infinity, copysign(V(constants::pi_high / 2), x));
  }
};

struct Ci : Kernel<1, Piecewise<FarCiPieces, Symmetry::even>,
                   Piecewise<NearCiPieces, Symmetry::even>, AtFullGrade<LargeSici<Wave::cosine>>,
                   SmallIntegral<Integral::ci>, AtFullGrade<HugeSici<Wave::cosine>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, -infinity).at(abs(x) == infinity, 0.0);
  }
};

template <class... Region>
struct Fresnel : Kernel<1, Region...> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == 0.0, x).at(abs(x) == infinity, copysign(V(0.5), x));
  }
};

struct FresnelS
    : Fresnel<MiddleFresnelS, AtFullGrade<SmallFresnelS>, AtFullGrade<LargeFresnel<Wave::sine>>> {};
struct FresnelC : Fresnel<Piecewise<FresnelPieces<Wave::cosine>, Symmetry::odd>,
                          AtFullGrade<LargeFresnel<Wave::cosine>>> {};

}  // namespace ndfn::math::integrals
