// The exponential and hyperbolic integrals.
//
//   exp1, expi   2^-7 <= |x| < 32         tables; Ei(-x) is -E_1(x)
//                40 <= |x| <= 708         the asymptotic series (DLMF 6.12.1 and 6.12.2)
//   expn         2 <= x <= 700, n <= 999  the continued fraction of fraction.hpp
//   shi, chi     2^-7 <= x < 32           tables, and for shi the other sign too
#pragma once

#include "math/adapted_regions.hpp"
#include "math/elementary/exp_core.hpp"
#include "math/integrals/careful.hpp"
#include "math/integrals/fraction.hpp"
#include "math/piecewise_root.hpp"

namespace ndfn::math::integrals {

// The octaves suit the logarithm at 0, and the last one's intervals are narrow enough for e^x.
struct ExponentialPieces {
  static constexpr Grid grid = octave_grid(-7, 5, 5);
  static constexpr Terms terms{6, 12};
};

struct Exp1Pieces : ExponentialPieces {
  static Wide value(Wide x) { return exp1(x); }
};

struct ExpiPieces : ExponentialPieces {
  static constexpr Root root = expi_root;
  static Wide function(Wide x) { return expi(x); }
};

struct ShiPieces : ExponentialPieces {
  static Wide value(Wide x) { return shi(x); }
};

struct ChiPieces : ExponentialPieces {
  static constexpr Root root = chi_root;
  static Wide function(Wide x) { return chi(x); }
};

// Sign Ei(Sign x).
template <int Sign>
struct LargeExpi {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V x) {
    const V size = Sign > 0 ? abs(x) : x;
    return (size >= 40.0) & (size <= moderate_exponent);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V x) {
    const V t = Sign > 0 ? x : -x;
    const V inverse = 1.0 / t;
    V sum = 1.0;
    for (int k = 36; k > 0; --k) sum = mul_add(inverse * static_cast<double>(k), sum, 1.0);
    return exp_of_moderate<G>(t) * (sum / x);
  }
};

struct ExpnFraction {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return (x >= 2.0) & (x <= 700.0) & (n >= 0.0) & (n < 1000.0) & (n == rint(n));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V n, V x) {
    return exp_of_moderate<G>(-x) * scaled_expint(n, x, G == Grade::single ? 22 : 60);
  }
};

struct Exp1 : Kernel<1, Piecewise<Exp1Pieces>, AtFullGrade<LargeExpi<-1>>> {};
struct Expi : Kernel<1, PiecewiseAroundRoot<ExpiPieces>,
                     AtFullGrade<Mirrored<Piecewise<Exp1Pieces>, -1>>, AtFullGrade<LargeExpi<1>>> {
};
struct Expn : Kernel<2, ExpnFraction> {};
struct Shi : Kernel<1, AtFullGrade<Piecewise<ShiPieces, Symmetry::odd>>> {};
struct Chi : Kernel<1, AtFullGrade<PiecewiseAroundRoot<ChiPieces>>> {};

}  // namespace ndfn::math::integrals
