// Kernels of the polynomials that are orthogonal on [-1, 1], beyond the tables. All work at |x|,
// and reflect.
//
//   Chebyshev, Gegenbauer   the three-term recurrence (DLMF 18.9.1) for |x| < 1/2. Near 1 that
//                           loses n^2 ULP, so from 1/2 on it carries the difference of successive
//                           terms, in |x| - 1 (Reinsch's modification).
//   Legendre, P_n^m         as Gegenbauer polynomials
//   Jacobi                  P^(alpha, beta) and P^(alpha + 1, beta) in turn, in 1 - |x|
//                           (DLMF 18.9.5 and 18.9.6)
#pragma once

#include "math/families/polynomials/kernel_climb.hpp"
#include "math/families/polynomials/kernel_tabled.hpp"

namespace ndfn::math::polynomials {

// |x| as 0 or 1 and an offset, which is exact up to |x| = 2^53.
template <Lanes V>
struct Centred {
  V centre;
  V offset;
};

template <Lanes V>
NDFN_LANE Centred<V> centred(V x) {
  const V centre = select(abs(x) < 0.5, V(0.0), V(1.0));
  return {centre, abs(x) - centre};
}

// The next value is centre * carried + change. The next `other` is centre * value - carried, formed
// here without cancellation.
template <Lanes V>
NDFN_LANE Rung<V> centred_rung(V centre, V carried, V change, V scale) {
  const V kept = centre * carried;
  return {kept + change, mul_add(centre, change, kept - carried), scale};
}

template <Classical K>
struct ChebyshevByDegree : ClimbsByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const Centred<V> at = centred(x);
    const V twice = at.offset + at.offset;
    const auto step = [&](double /*k*/, Rung<V> r) __attribute__((always_inline)) {
      return centred_rung(at.centre, r.value, mul_add(twice, r.value, r.other), V(1.0));
    };
    // T_-1 is x, and U_-1 is 0.
    const V other = K == Classical::chebyshev_t ? -at.offset : at.centre;
    return reflected(climb<Scaling::none>(n, other, step), n, x);
  }
};

// `twice_alpha` is a Coefficient or a double.
template <Lanes V, class Alpha>
NDFN_LANE Estimate<V> gegenbauer_of(V n, Alpha twice_alpha, V x) {
  const Centred<V> at = centred(x);
  const auto step = [&](double k, Rung<V> r) __attribute__((always_inline)) {
    const V change = mul_add(at.offset, (twice_alpha + 2 * k) * r.value, k * r.other);
    return centred_rung(at.centre, (twice_alpha + k) * r.value, change, r.scale * (k + 1));
  };
  return reflected(climb<Scaling::factorial>(n, V(0.0), step), n, x);
}

struct LegendreByDegree : ClimbsByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return gegenbauer_of(n, 1.0, x);
  }
};

struct GegenbauerByDegree : ClimbsByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    // The polynomial is a multiple of alpha, and must not underflow on the way.
    return suits_climb(n, x) & suits_exponent(alpha - 0.5) & (abs(alpha) >= 0x1p-20);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return gegenbauer_of(n, Coefficient<G, V>::of(alpha + alpha), x);
  }
};

// DLMF 18.9.19.
struct GegenbauerDerivativeByDegree : GegenbauerByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return as_derivative(n, alpha + alpha,
                         GegenbauerByDegree::evaluate<G>(degree_below(n), alpha + 1.0, x));
  }
};

// (-1)^m (2m - 1)!! (1 - x^2)^(m/2) C_(n-m)^(m + 1/2)(x) (DLMF 18.11.1).
struct AssociatedByDegree {
  static constexpr int sort_by = 1;
  // Up to this order, the power cannot underflow.
  static constexpr std::uint64_t order_limit = 31;

  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V m, V n, V x) {
    return (safe_degree<order_limit>(m) == m) & (safe_degree(n) == n) & (m <= n) & (abs(x) <= 1.0);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V m, V n, V x) {
    const V order = safe_degree<order_limit>(m);
    const V sine = sqrt((1.0 - x) * (1.0 + x));
    V factor = 1.0;
    for (auto k = static_cast<int>(largest(order)); k > 0; --k) {
      factor = select(order >= static_cast<double>(k), factor * ((1.0 - 2 * k) * sine), factor);
    }
    // The coefficients are whole numbers, and so need no low part.
    const auto twice_alpha = Coefficient<Grade::single, V>::of(mul_add(order, 2.0, 1.0));
    return times(factor, gegenbauer_of(abs(n - order), twice_alpha, x));
  }
};

struct JacobiByDegree : ClimbsByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V beta, V x) {
    return suits_climb(n, x) & suits_exponent(alpha) & suits_exponent(beta);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V beta, V x) {
    using C = Coefficient<G, V>;
    const Mask<V> mirrored = x < 0.0;
    const C a = C::of(select(mirrored, beta, alpha)) + 1.0;
    const C b = C::of(select(mirrored, alpha, beta)) + 1.0;
    const C sum = a + b;
    const C minus_z = C::of(0.5 * abs(x)) + -0.5;
    const C coupling = sum * minus_z;
    const auto step = [&](double k, Rung<V> r) __attribute__((always_inline)) {
      const V value = combination(a + k, r.value, coupling + minus_z.times(2 * k), r.other);
      const V other = combination(sum + (2 * k + 1), value, (b + k).times(k + 1), r.other);
      return Rung<V>{(sum + k) * value, other, (sum + k) * (r.scale * (k + 1))};
    };
    return reflected(climb<Scaling::factorial>(n, V(1.0), step), n, x);
  }
};

// DLMF 18.9.15.
struct JacobiDerivativeByDegree : JacobiByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V beta, V x) {
    const V a = alpha + 1.0;
    const V b = beta + 1.0;
    return as_derivative(n, 0.5 * ((n - 1.0) + (a + b)),
                         JacobiByDegree::evaluate<G>(degree_below(n), a, b, x));
  }
};

struct ChebyshevT
    : Kernel<2, TabledDegrees<Classical::chebyshev_t>, ChebyshevByDegree<Classical::chebyshev_t>> {
};
struct ChebyshevU
    : Kernel<2, TabledDegrees<Classical::chebyshev_u>, ChebyshevByDegree<Classical::chebyshev_u>> {
};
struct Legendre : Kernel<2, TabledDegrees<Classical::legendre>, LegendreByDegree> {};
struct Gegenbauer : Kernel<3, GegenbauerByDegree> {};
struct GegenbauerDerivative : Kernel<3, GegenbauerDerivativeByDegree> {};
struct AssociatedLegendre : Kernel<3, AssociatedByDegree> {};
struct Jacobi : Kernel<4, JacobiByDegree> {};
struct JacobiDerivative : Kernel<4, JacobiDerivativeByDegree> {};

}  // namespace ndfn::math::polynomials
