// Legendre's incomplete integrals and their derivatives, for |phi| <= 2^40 and |m| <= 2^140.
//
// Each half turn of phi adds twice the complete integral (DLMF 19.2.10), and Carlson's integrals
// give the rest (19.25). There s and c are the sine and cosine of that rest, p = 1 - m, and
// d^2 = 1 - m s^2 = c^2 + p s^2. For m > 1 that cancels at the end of the domain, which is
// declined.
#pragma once

#include "math/families/elliptic/kernel_angle.hpp"
#include "math/families/elliptic/kernel_complete.hpp"
#include "math/families/elliptic/kernel_duplication.hpp"

namespace ndfn::math::elliptic {

// It keeps d^2 under greatest_argument.
inline constexpr double greatest_parameter = 0x1p140;

template <Lanes V>
struct UpperLimit {
  V half_turns;
  V s;
  V c;
  V d2;  // NaN if the lane is declined
  V p;
};

// A distance of 2^-58 leaves the sine and cosine right to 2^-47.
template <Lanes V>
NDFN_LANE UpperLimit<V> upper_limit(V phi, V m) {
  const auto [half_turns, sine, cosine] = turned_by(Extended<V>{phi, 0.0}, 0x1p-58);
  const V p = 1.0 - m;
  const V c2 = cosine * cosine;
  const V d2 = mul_add(p * sine, sine, c2);
  const Mask<V> is_real = (p >= 0.0) | ((half_turns == 0.0) & (d2 >= c2 * 0x1p-8));
  return {half_turns, negate_by(sine, cosine), abs(cosine), select(is_real, d2, V(not_a_number)),
          p};
}

struct CoversUpperLimits {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V phi, V m) {
    return (abs(phi) > 0.0) & (abs(phi) <= greatest_angle) & (abs(m) <= greatest_parameter);
  }
};

template <class Kind>
struct ByHalfTurns : CoversUpperLimits, UsesComplete<Kind> {
  // rest + 2 half_turns Kind(p).
  template <Lanes V>
  static NDFN_LANE V with_half_turns(const double* table, V half_turns, V p, V rest) {
    const Mask<V> has_turns = abs(half_turns) > 0.0;
    if (!any(has_turns)) return rest;
    const V whole = UsesComplete<Kind>::complete_at(table, select(has_turns, p, V(1.0)));
    return select(has_turns, mul_add(half_turns + half_turns, whole, rest), rest);
  }
};

// F = s R_F(c^2, d^2, 1).
struct IncompleteFirst : ByHalfTurns<FirstKind> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V phi, V m) {
    const auto [half_turns, s, c, d2, p] = upper_limit(phi, m);
    const V rf = rf_and_rd<false>(c * c, d2, V(1.0), series_spread<G>).rf;
    return with_half_turns(table, half_turns, p, s * rf);
  }
};

//   0 < m <= 1   E = p s R_F + m p s^3 R_D(c^2, 1, d^2) / 3 + m s c / d   (19.25.10)
//   other m      E = s R_F - m s^3 R_D(c^2, d^2, 1) / 3                   (19.25.9)
//
// The terms cancel only for m > 1, and then by no more than the logarithm of m - 1.
struct IncompleteSecond : ByHalfTurns<SecondKind> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V phi, V m) {
    const auto [half_turns, s, c, d2, p] = upper_limit(phi, m);
    const Mask<V> inner = (m > 0.0) & (m <= 1.0);
    const auto [rf, rd] = rf_and_rd<true>(c * c, select(inner, V(1.0), d2),
                                          select(inner, d2, V(1.0)), series_spread<G>);
    const V third = m * s * s * rd * (1.0 / 3);
    const V over_s = select(inner, mul_add(p, rf + third, m * c / sqrt(d2)), rf - third);
    return with_half_turns(table, half_turns, p, s * over_s);
  }
};

// The derivative of F in m is s^3 R_D(c^2, 1, d^2) / 6.
struct IncompleteFirstInParameter : ByHalfTurns<FirstKindDerivative> {
  template <Grade G, Lanes V>
  static NDFN_LANE V at(const double* table, const UpperLimit<V>& end) {
    const V rd = rf_and_rd<true>(end.c * end.c, V(1.0), end.d2, series_spread<G>).rj;
    return with_half_turns(table, -end.half_turns, end.p, end.s * (end.s * end.s * rd * (1.0 / 6)));
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V phi, V m) {
    return at<G>(table, upper_limit(phi, m));
  }
};

// That of E is -s^3 R_D(c^2, d^2, 1) / 6.
struct IncompleteSecondInParameter : ByHalfTurns<SecondKindDerivative> {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V phi, V m) {
    const auto [half_turns, s, c, d2, p] = upper_limit(phi, m);
    const V rd = rf_and_rd<true>(c * c, d2, V(1.0), series_spread<G>).rj;
    return with_half_turns(table, -half_turns, p, s * (s * s * rd * (-1.0 / 6)));
  }
};

// 1 / d for F, and d for E.
template <bool OfFirst>
struct Integrand : CoversUpperLimits {
  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V phi, V m) {
    const V d = sqrt(upper_limit(phi, m).d2);
    return OfFirst ? 1.0 / d : d;
  }
};

// The limits at phi = 0, at an infinite phi and at m = -inf. The margin in the test of the domain
// is over the error of quick_sine.
template <Lanes V>
NDFN_LANE Edges<V> incomplete_edges(V phi, V m, V at_zero, V at_infinite_phi, V at_infinite_m) {
  const Mask<V> is_endless = abs(phi) == infinity;
  const V sine = quick_sine(phi, 0);
  const Mask<V> is_outside =
      (m == infinity) |
      ((m > 1.0) & ((abs(phi) > constants::pi_high / 2) | (m * sine * sine > 1 + 0x1p-20)));
  return Edges<V>()
      .at(is_endless, at_infinite_phi)
      .at(m == -infinity, at_infinite_m)
      .undefined(is_outside | (is_endless & (m == -infinity) & !(at_infinite_phi == at_infinite_m)))
      .at(phi == 0.0, at_zero);
}

// A function that is 0 at phi = 0 and rises, or if Sign is -1 falls, without bound.
template <class Region, int Sign = 1, bool GrowsWithM = false>
struct OddInAngle : Kernel<2, Region> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V phi, V m) {
    const V zero = copysign(V(0.0), Sign > 0 ? phi : -phi);
    const V endless = copysign(V(infinity), zero);
    return incomplete_edges(phi, m, zero, endless, GrowsWithM ? endless : zero);
  }
};

template <bool OfFirst>
struct IntegrandKernel : Kernel<2, Integrand<OfFirst>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V phi, V m) {
    return incomplete_edges(phi, m, V(1.0), select(m == 0.0, V(1.0), V(not_a_number)),
                            V(OfFirst ? 0.0 : infinity));
  }
};

struct Ellipkinc : OddInAngle<IncompleteFirst> {};
struct Ellipeinc : OddInAngle<IncompleteSecond, 1, true> {};
struct EllipkincDerivative : IntegrandKernel<true> {};
struct EllipeincDerivative : IntegrandKernel<false> {};
struct EllipkincMDerivative : OddInAngle<IncompleteFirstInParameter> {};
struct EllipeincMDerivative : OddInAngle<IncompleteSecondInParameter, -1> {};

}  // namespace ndfn::math::elliptic
