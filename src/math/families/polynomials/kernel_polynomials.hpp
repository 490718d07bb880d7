// The family's kernels, with their edges. The regions, from the quickest to the most general:
//
//   no parameters, n < 24                  tables (kernel_tabled.hpp)
//   n <= 6000, parameters from -1 to 256   a recurrence in plain doubles (kernel_on_interval.hpp,
//                                          kernel_on_line.hpp)
//   Chebyshev and Legendre, n >= 128       repeated squaring (kernel_high_degree.hpp)
//   Gegenbauer, n >= 64, tiny x            Taylor's series (kernel_about_zero.hpp)
//   certain overflow                       a bound (kernel_far.hpp)
//   n <= 20,000, parameters to +-2^40      a compensated recurrence (kernel_any_degree.hpp)
//   Gegenbauer, alpha < -1, x near +-1     a compensated series (the same file)
//
// The plain recurrence is listed twice where shortcuts come between its low and high degrees.
// The derivatives in parameters are in kernel_in_parameter.hpp.
#pragma once

#include "math/families/polynomials/kernel_about_zero.hpp"
#include "math/families/polynomials/kernel_adapted.hpp"
#include "math/families/polynomials/kernel_far.hpp"
#include "math/families/polynomials/kernel_high_degree.hpp"
#include "math/families/polynomials/kernel_in_parameter.hpp"
#include "math/families/polynomials/kernel_on_line.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::polynomials {

template <Classical K>
using LowChebyshev = BelowDegree<ChebyshevByDegree<K>, least_squared>;

template <Classical K, int Shift, int Sign>
using ChebyshevKernel =
    Kernel<2, TabledDegrees<K>, LowChebyshev<K>, AtNegativeDegree<TabledDegrees<K>, Shift, Sign>,
           AtNegativeDegree<LowChebyshev<K>, Shift, Sign>,
           ChebyshevBySquaring<K == Classical::chebyshev_u>>;

struct ChebyshevT : ChebyshevKernel<Classical::chebyshev_t, 0, 1> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    return polynomial_edges(n, abs(n), x);
  }
};

struct ChebyshevU : ChebyshevKernel<Classical::chebyshev_u, 2, -1> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    return polynomial_edges(n, abs(n + 1.0) - 1.0, x, copysign(V(1.0), n + 1.0));
  }
};

using LowLegendre = BelowDegree<LegendreByDegree, least_squared>;

struct Legendre : Kernel<2, TabledDegrees<Classical::legendre>, LowLegendre,
                         AtNegativeDegree<TabledDegrees<Classical::legendre>, 1>,
                         AtNegativeDegree<LowLegendre, 1>, LegendreByStieltjes<0>,
                         AsLegendre<Overflowing<GegenbauerGrowth>>, AtFullGrade<LegendreByDegree>,
                         AsLegendre<ScaledGegenbauer<0>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    return polynomial_edges(n, unreflected_degree(n), x);
  }
};

template <Classical K, int A>
struct HermiteKernel : Kernel<2, TabledDegrees<K>, Overflowing<HermiteGrowth>, HermiteByDegree<A>,
                              ScaledHermite<A>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    return polynomial_edges(n, n, x).undefined(n < 0.0);
  }
};

struct Hermite : HermiteKernel<Classical::hermite, 2> {};
struct HermiteNorm : HermiteKernel<Classical::hermite_norm, 1> {};

struct Laguerre
    : Kernel<2, TabledDegrees<Classical::laguerre>, AsLaguerre<Overflowing<LaguerreGrowth>>,
             LaguerreByDegree, AsLaguerre<ScaledLaguerre<0>>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V x) {
    return polynomial_edges(n, n, -x);
  }
};

struct GenLaguerre : Kernel<3, BelowDegree<GenLaguerreByDegree, 64>, Overflowing<LaguerreGrowth>,
                            AtFullGrade<GenLaguerreByDegree>, ScaledLaguerre<0>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V alpha, V x) {
    return polynomial_edges(n, n, laguerre_base(alpha, x));
  }
};

struct GenLaguerreDerivative : Kernel<3, GenLaguerreDerivativeByDegree, ScaledLaguerre<1>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V alpha, V x) {
    return polynomial_edges(n, n - 1.0, laguerre_base(alpha, x), -1.0);
  }
};

struct Gegenbauer : Kernel<3, BelowDegree<GegenbauerByDegree, 64>, GegenbauerAboutZero,
                           Overflowing<GegenbauerGrowth>, AtFullGrade<GegenbauerByDegree>,
                           ScaledGegenbauer<0>, GegenbauerBesideOne<0>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V alpha, V x) {
    return polynomial_edges(n, n, gegenbauer_base(alpha, x))
        .at((alpha == 0.0) & is_known_degree(n), select(n == 0.0, V(1.0), V(0.0)));
  }
};

struct GegenbauerDerivative
    : Kernel<3, BelowDegree<GegenbauerDerivativeByDegree, least_squared>,
             LegendreDerivativeByStieltjes, AtFullGrade<GegenbauerDerivativeByDegree>,
             ScaledGegenbauer<1>, GegenbauerBesideOne<1>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V alpha, V x) {
    return polynomial_edges(n, select(alpha == 0.0, V(-1.0), n - 1.0), gegenbauer_base(alpha, x),
                            alpha + alpha);
  }
};

struct Jacobi : Kernel<4, BelowDegree<JacobiByDegree, 64>, Overflowing<JacobiGrowth>,
                       AtFullGrade<JacobiByDegree>, ScaledJacobi<0>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V alpha, V beta, V x) {
    return polynomial_edges(n, n, jacobi_base(alpha, beta, x));
  }
};

struct JacobiDerivative : Kernel<4, JacobiDerivativeByDegree, ScaledJacobi<1>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V n, V alpha, V beta, V x) {
    return polynomial_edges(n, n - 1.0, jacobi_base(alpha, beta, x),
                            0.5 * ((n - 1.0) + ((alpha + 1.0) + (beta + 1.0))));
  }
};

// `Order` is 0 for the function and 1 for its derivative.
template <int Order, Lanes V>
NDFN_LANE Edges<V> associated_edges(V m, V n, V x) {
  const V degree = unreflected_degree(n);
  const Mask<V> is_defined =
      is_known_degree(n) & is_whole_number(m) & (m >= -degree) & ((abs(x) <= 1.0) | (m == 0.0));
  return polynomial_edges(n, degree - Order, x).at(m > degree, 0.0).undefined(!is_defined);
}

struct AssociatedLegendre
    : Kernel<3, AssociatedByDegree, AssociatedAtNegativeDegree, ScaledAssociated<0>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V m, V n, V x) {
    return associated_edges<0>(m, n, x);
  }
};

struct AssociatedDerivative : Kernel<3, ScaledAssociated<1>> {
  template <Lanes V>
  static NDFN_LANE Edges<V> edges(V m, V n, V x) {
    return associated_edges<1>(m, n, x);
  }
};

template <std::size_t Arity, class Polynomial>
struct ParameterKernel : Kernel<Arity, OnPlainDuals<Polynomial>, OnCompensatedDuals<Polynomial>> {
  template <Lanes V, class... Rest>
  static NDFN_LANE Edges<V> edges(V n, Rest... /*rest*/) {
    return Edges<V>().at(n <= 0.0, 0.0).undefined(!is_known_degree(n));
  }
};

struct GenLaguerreAlphaDerivative : ParameterKernel<3, LaguerreInAlpha> {};
struct GegenbauerAlphaDerivative : ParameterKernel<3, GegenbauerInAlpha> {};
struct JacobiAlphaDerivative : ParameterKernel<4, JacobiInParameter<true>> {};
struct JacobiBetaDerivative : ParameterKernel<4, JacobiInParameter<false>> {};

}  // namespace ndfn::math::polynomials
