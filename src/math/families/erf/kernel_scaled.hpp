// erfcx, Dawson's integral and erfi.
//
//   erfcx   -4 <= x < 32      two tables
//           above             the asymptotic series (DLMF 7.12.1)
//           below             2 exp(x^2) - erfcx(-x)
//   dawsn   |x| < 20          a table
//           beyond            the same series, in -x^2
//   erfi    |x| < 6           a table
//           beyond            exp(x^2) times a table
//
// From 20 on, the series' argument is under 2^-9. The other seams are a matter of speed and size.
// `scripts/lengths.py erf` checks the numbers of terms in the series and the tables.
#pragma once

#include "math/core/piecewise.hpp"
#include "math/core/times_exp.hpp"
#include "math/families/erf/careful.hpp"
#include "math/families/erf/careful_methods.hpp"
#include "math/families/erf/kernel_f32.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::erf {

// 1, 3, 15, ...
inline constexpr auto double_factorials = [] {
  Polynomial<8> series{0x1p-46, {1}};
  for (int k = 1; k < 8; ++k) series.coefficients[k] = series.coefficients[k - 1] * (2 * k + 1);
  return series;
}();

// u + 3 u^2 + 15 u^3 + ..., which is sqrt(pi) x erfcx(x) - 1 at u = -1 / (2 x^2), and
// 2 x dawsn(x) - 1 at u = 1 / (2 x^2). For |u| <= 2^-9 the relative error is under 2^-46.
template <Lanes V>
NDFN_LANE V gaussian_excess(V u) {
  return u * polynomial<Grade::full, double_factorials>(u);
}

struct NearErfcxPieces {
  static constexpr Grid grid = even_grid(-4, 2, 5);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return erfcx(x); }
};

struct FarErfcxPieces {
  static constexpr Grid grid = octave_grid(1, 5, 5);
  static constexpr Terms terms{4, 8};
  static LongDouble value(LongDouble x) { return erfcx(x); }
};

using FarErfcx = Piecewise<FarErfcxPieces>;

struct LargeErfcx {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x >= 20.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V leading = std::numbers::inv_sqrtpi / x;
    const V u = (-constants::pi_high / 2) * leading * leading;
    return mul_add(leading, gaussian_excess(u), leading);
  }
};

// From here on, exp(x^2) / x is over 2^1046, so erfi(x) and erfcx(-x) have overflowed.
inline constexpr double saturated_square = 27;

struct NegativeErfcx : FarErfcx {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return x < -4.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V size = at_most(-x, saturated_square);
    return times_exp<G>(V(2.0), exact_product(size, size)) - FarErfcx::evaluate<G>(table, size);
  }
};

struct DawsonPieces {
  static constexpr Grid grid = even_grid(0, 20, 4);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return dawsn(x); }
};

struct LargeDawson {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) >= 20.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V leading = 0.5 / x;
    return mul_add(leading, gaussian_excess(2.0 * leading * leading), leading);
  }
};

struct ErfiPieces {
  static constexpr Grid grid = even_grid(0, 6, 5);
  static constexpr Terms terms{8, 12};
  static LongDouble value(LongDouble x) { return erfi(x); }
};

struct ScaledErfiPieces {
  static constexpr Grid grid = octave_grid(2, 5, 5);
  static constexpr Terms terms{4, 8};
  static LongDouble value(LongDouble x) { return two_over_root_pi * dawsn(x); }
};

// erfi(x) = exp(x^2) dawsn(x) 2 / sqrt(pi).
struct LargeErfi : UsesPieces<ScaledErfiPieces> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    return abs(x) >= 6.0;
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V x) {
    const V size = at_most(abs(x), saturated_square);
    const V scaled = look_up<ScaledErfiPieces, G>(table, size).value;
    return negate_by(times_exp<G>(scaled, exact_product(size, size)), x);
  }
};

struct SeriesOfExcess {
  template <Lanes V>
  static NDFN_LANE V evaluate(V u) {
    return gaussian_excess(u);
  }
};

struct Erfcx : WithF32<F32Erfcx, Kernel<1, FarErfcx, Piecewise<NearErfcxPieces>,
                                        AtFullGrade<LargeErfcx>, AtFullGrade<NegativeErfcx>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(x == infinity, 0.0).at(x <= -saturated_square, infinity);
  }
};

struct Dawsn
    : WithF32<F32Piecewise<F32DawsonPieces, Symmetry::odd>,
              Kernel<1, Piecewise<DawsonPieces, Symmetry::odd>, AtFullGrade<LargeDawson>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) == infinity, copysign(V(0.0), x));
  }
};

struct Erfi : Kernel<1, AtFullGrade<Piecewise<ErfiPieces, Symmetry::odd>>, AtFullGrade<LargeErfi>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V x) {
    return Edges<V>().at(abs(x) >= saturated_square, copysign(V(infinity), x));
  }
};

struct GaussianExcess : TotalKernel<1, SeriesOfExcess> {};

}  // namespace ndfn::math::erf
