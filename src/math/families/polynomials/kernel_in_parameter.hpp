// The derivatives in a parameter: the recurrences of kernel_scaled_recurrence.hpp on dual numbers.
//
//   n < 64, parameters from 0 to 16   plain dual numbers, unless the derivative is beside a zero
//   elsewhere                         compensated ones
#pragma once

#include <type_traits>

#include "math/families/polynomials/kernel_any_degree.hpp"

namespace ndfn::math::polynomials {

// A parameter as a dual number of N, with a derivative of 1 or 0.
template <class N, Lanes V>
NDFN_LANE Dual<N> seeded(V parameter, bool varies) {
  const N derivative(varies ? 1.0 : 0.0);
  if constexpr (std::is_same_v<N, V>) {
    return {parameter, derivative};
  } else {
    return {dithered(parameter), derivative};
  }
}

struct LaguerreInAlpha {
  template <class N, Lanes V>
  static NDFN_LANE ScaledTerms<Dual<N>, V> terms(V n, V alpha, V x) {
    return laguerre_terms(n, seeded<N>(alpha, true), x);
  }
};

struct GegenbauerInAlpha {
  template <class N, Lanes V>
  static NDFN_LANE ScaledTerms<Dual<N>, V> terms(V n, V alpha, V x) {
    return gegenbauer_terms(n, seeded<N>(alpha, true), x);
  }
};

template <bool InAlpha>
struct JacobiInParameter {
  template <class N, Lanes V>
  static NDFN_LANE ScaledTerms<Dual<N>, V> terms(V n, V alpha, V beta, V x) {
    return jacobi_terms<N>(n, seeded<N>(alpha, InAlpha), seeded<N>(beta, !InAlpha), x);
  }
};

// The terms are within n^2 2^-53 of their size, which is near 1. So a derivative over 2^-10 is
// within 2^-31 of itself.
template <class Polynomial>
struct OnPlainDuals : RecursScaled {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return is_count(n) & (n < 64.0) & (alpha >= 0.0) & (alpha <= 16.0) & is_moderate_variable(x);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V beta, V x) {
    return covers(n, alpha, x) & (beta >= 0.0) & (beta <= 16.0);
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(V n, Rest... rest) {
    const auto at = Polynomial::template terms<V>(degree_where(covers(n, rest...), n), rest...);
    const V derivative = at.p.derivative;
    return select(abs(derivative) >= 0x1p-10, times_power_of_two(derivative, at.exponent),
                  V(not_a_number));
  }
};

template <class Polynomial>
struct OnCompensatedDuals : RecursScaled {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return ScaledLaguerre<1>::covers(n, alpha, x);
  }

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V beta, V x) {
    return ScaledJacobi<1>::covers(n, alpha, beta, x);
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_LANE V evaluate(V n, Rest... rest) {
    const auto at =
        Polynomial::template terms<Compensated<V>>(degree_where(covers(n, rest...), n), rest...);
    return if_stable(at.p.derivative, at.exponent);
  }
};

}  // namespace ndfn::math::polynomials
