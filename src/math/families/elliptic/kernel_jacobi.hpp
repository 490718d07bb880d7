// Jacobi's functions and their derivatives in m, for |m| <= 2^140. With w = |u| sqrt(max(1, |m|)),
// which is at least half the phase:
//
//   w <= 64, away from the zeros   Landen's transformation (kernel_landen.hpp)
//   w <= 2^39                      the same, with the phase in two parts
//   dn, m near 1, u from 2 to 8    a sum of hyperbolic secants
//   m = 1                          tanh and sech
//
// Each value is right to 2^-42 of itself, since the derivatives in u are their products.
#pragma once

#include "math/core/exp.hpp"
#include "math/families/elliptic/kernel_incomplete.hpp"
#include "math/families/elliptic/kernel_landen.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::elliptic {

enum class Ratio { sn, cn, dn };

// Under this size of u the functions are u, 1 and 1. Above it, t^2 is finite.
inline constexpr double least_u = 0x1p-400;

template <Phase P>
struct CoversPhases {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V u, V m) {
    constexpr double w = P == Phase::plain ? 64 : greatest_angle / 2;
    return (abs(u) >= least_u) & (u * u * at_least(abs(m), 1.0) <= w * w) &
           (abs(m) <= greatest_parameter) & !(m == 1.0);
  }

  // The distance from a right angle keeps 42 bits, or 29 at single grade.
  template <Grade G, Lanes V>
  static NDFN_LANE JacobiFunctions<V> reduced(V u, V m) {
    constexpr double plain_distance = G == Grade::single ? 0x1p-22 : 0x1p-9;
    return by_landen(u, m, covers(u, m), P, P == Phase::plain ? plain_distance : 0x1p-56);
  }
};

// Near m = 1, dn falls as e^-u, which magnifies each rounding of Landen's steps u times. There
//
//   dn(u) = c sum_n sech(c (u - 2 n K)) = 2 c w sum_n q^n / (q^(2n) + w^2),   w = e^(-c |u|)
//
// over all whole n (DLMF 22.12), where q is the nome of 1 - m, and c = pi / (2 K') is
// 1 / (1 + 2 q + 2 q^4)^2. Here q < 2^-7.9 and w > 2^-11.6, so |n| <= 9 leaves out under 2^-55.
struct DnByPulses {
  static constexpr bool is_full_only = true;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V u, V m) {
    return (m >= 15.0 / 16) & (m < 1.0) & (abs(u) >= 2.0) & (abs(u) <= 8.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V u, V m) {
    // q = l + 2 l^5, with l = (1 - sqrt(k)) / (2 (1 + sqrt(k))) (DLMF 19.5.5).
    const V k = sqrt(m);
    const V root_k = sqrt(k);
    const V l = (1.0 - m) / (2.0 * (1.0 + k) * mul_add(root_k, 2.0, 1.0 + k));
    const V q = mul_add(2.0 * (l * l) * (l * l), l, l);
    const V h = 2.0 * mul_add(q * q, q * q, q);
    const V one_less_c = h * (2.0 + h) / ((1.0 + h) * (1.0 + h));
    const V w = exp_of_any<G>(ordered_sum(-abs(u), abs(u) * one_less_c));
    V sum = 0.0;
    V power = 1.0;
    for (int n = 1; n <= 9; ++n) {
      power = power * q;
      sum =
          sum + (power / mul_add(power, power, w * w) + power / mul_add(power * w, power * w, 1.0));
    }
    return 2.0 * (1.0 - one_less_c) * w * (sum + 1.0 / mul_add(w, w, 1.0));
  }
};

// For m > 1, sn is divided by sqrt(m), and cn and dn change places (DLMF 22.17.2 to 22.17.4).
template <Ratio R, Phase P>
struct ByLanden : CoversPhases<P> {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V u, V m) {
    if constexpr (R != Ratio::dn) return CoversPhases<P>::covers(u, m);
    return CoversPhases<P>::covers(u, m) & !DnByPulses::covers(u, m);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V u, V m) {
    const JacobiFunctions<V> at = CoversPhases<P>::template reduced<G>(u, m);
    if constexpr (R == Ratio::sn) return any(m > 1.0) ? at.sn / sqrt(at_least(m, 1.0)) : at.sn;
    return R == Ratio::cn ? select(m > 1.0, at.dn, at.cn) : select(m > 1.0, at.cn, at.dn);
  }
};

template <Ratio R>
struct AtUnitParameter {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V u, V m) {
    return (m == 1.0) & (abs(u) >= least_u);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(V u, V /*m*/) {
    if constexpr (R == Ratio::sn) {
      const V less_one = expm1_of<G>(-2.0 * abs(u));
      return copysign(less_one / (2.0 + less_one), u);
    }
    const V power = exp_of_any<G>(-abs(u));
    return (power + power) / mul_add(power, power, 1.0);
  }
};

// The amplitude inverts F, so with D for the derivative of F in m, those of sn, cn and dn are
//
//   -cn dn D,   sn dn D,   sn (m cn D - sn / (2 dn))
//
// For m > 1 they hold at v = u sqrt(m) and 1 / m, and the chain rule adds terms in v' = v / (2 m).
// Those cancel for sn and cn at small u, but there the amplitude at m itself still inverts F.
template <Ratio R, Lanes V>
NDFN_OUTLINED V derivative_in_parameter(const double* table, const JacobiFunctions<V>& at, V u,
                                        V m) {
  const V inverse_m = 1.0 / at_least(m, 1.0);
  const V inverse_root = sqrt(inverse_m);
  const Mask<V> direct = (m > 1.0) & (abs(at.half_turns) < (R == Ratio::dn ? 0.0 : 1.0));
  const Mask<V> chained = (m > 1.0) & !direct;
  const V sn = select(direct, at.sn * inverse_root, at.sn);
  const V cn = select(direct, at.dn, at.cn);
  const V dn = select(direct, at.cn, at.dn);
  const V d = IncompleteFirstInParameter::at<Grade::full>(
      table,
      UpperLimit<V>{at.half_turns, negate_by(sn, cn), cn, dn * dn, abs(1.0 - m) * inverse_m});
  const V of_sn = -cn * dn * d;
  const V of_cn = sn * dn * d;
  const Pair<V> of_dn{sn * select(chained, inverse_m, m) * cn * d, -0.5 * sn * sn / dn};

  const V v_prime = 0.5 * u * inverse_root;
  const V by_inverse = -inverse_m * inverse_m;
  const auto sum = [](V a, V b, V c) __attribute__((always_inline)) {
    return unless_cancelled(a + b + c, abs(a) + abs(b) + abs(c));
  };
  if constexpr (R == Ratio::sn) {
    const V times_root = sum(cn * dn * v_prime, of_sn * by_inverse, -0.5 * sn * inverse_m);
    return select(chained, times_root * inverse_root, of_sn);
  } else if constexpr (R == Ratio::cn) {
    const V by_v = -sn * cn * v_prime * inverse_m;
    return select(chained, sum(by_v, of_dn.first * by_inverse, of_dn.second * by_inverse), of_cn);
  } else {
    return sum(select(chained, -sn * dn * v_prime, of_dn.first),
               select(chained, of_cn * by_inverse, of_dn.second), V(0.0));
  }
}

template <Ratio R, Phase P>
struct InParameterByLanden : CoversPhases<P>, UsesComplete<FirstKindDerivative> {
  static constexpr bool is_full_only = true;

  template <Grade G, Lanes V>
  static NDFN_LANE V evaluate(const double* table, V u, V m) {
    return derivative_in_parameter<R>(table, CoversPhases<P>::template reduced<G>(u, m), u, m);
  }
};

template <Lanes V>
NDFN_LANE Edges<V> without_limit(V u, V m) {
  return Edges<V>().undefined((abs(m) == infinity) | ((abs(u) == infinity) & !(m == 1.0)));
}

template <Ratio R, class... More>
struct JacobiKernel
    : Kernel<2, ByLanden<R, Phase::plain>, AtFullGrade<ByLanden<R, Phase::extended>>,
             AtFullGrade<AtUnitParameter<R>>, More...> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V u, V m) {
    const Mask<V> is_tiny = (u == 0.0) | ((abs(u) < least_u) & (abs(m) <= greatest_parameter));
    return without_limit(u, m).at(is_tiny, R == Ratio::sn ? u : V(1.0));
  }
};

template <Ratio R>
struct JacobiDerivativeKernel
    : Kernel<2, InParameterByLanden<R, Phase::plain>, InParameterByLanden<R, Phase::extended>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V u, V m) {
    return without_limit(u, m).at(u == 0.0, 0.0);
  }
};

struct Sn : JacobiKernel<Ratio::sn> {};
struct Cn : JacobiKernel<Ratio::cn> {};
struct Dn : JacobiKernel<Ratio::dn, DnByPulses> {};
struct SnMDerivative : JacobiDerivativeKernel<Ratio::sn> {};
struct CnMDerivative : JacobiDerivativeKernel<Ratio::cn> {};
struct DnMDerivative : JacobiDerivativeKernel<Ratio::dn> {};

}  // namespace ndfn::math::elliptic
