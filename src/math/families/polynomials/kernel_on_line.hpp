// Kernels of the polynomials that are orthogonal on the line or half of it, beyond the
// tables.
//
//   Hermite    the three-term recurrence (DLMF 18.9.1)
//   Laguerre   L^(alpha) and L^(alpha + 1) in turn (DLMF 18.9.13 and 18.9.14). The three-term
//              recurrence would round a small x away in 2k + alpha + 1 - x.
#pragma once

#include "math/core/log.hpp"
#include "math/families/polynomials/kernel_climb.hpp"
#include "math/families/polynomials/kernel_tabled.hpp"
#include "math/kernel/adapted_regions.hpp"

namespace ndfn::math::polynomials {

// H_n(x) scale^n, where H_n's leading coefficient is Growth^n. `scale` is a V or a double.
template <int Growth, Lanes V, class Scale>
NDFN_LANE Estimate<V> scaled_hermite(V n, V x, Scale scale) {
  const V derivative = x * (double{Growth} * scale);
  const Scale square = scale * scale;
  const auto step = [&](double k, Rung<V> r) __attribute__((always_inline)) {
    return Rung<V>{mul_sub(derivative, r.value, r.other), Growth * (k + 1) * square * r.value, 1.0};
  };
  return climb<Scaling::none>(n, V(0.0), step);
}

template <int Growth>
struct HermiteByDegree : ClimbsByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return scaled_hermite<Growth>(n, x, 1.0);
  }
};

// The sign of a result that overflows, from the same steps over a power of two near their growth.
template <int Growth>
struct OverflowingHermite : ClimbsByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V x) {
    return suits_climb(n, x) & (n <= 256.0) & (abs(x) < 0x1p100);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    const ReducedLog<V> pace = reduce_log(mul_add(abs(x), double{Growth}, 8.0));
    const auto [value, floor] = scaled_hermite<Growth>(n, x, pace.scale);
    const Mask<V> overflows = (abs(value) > floor) & is_positive_normal(abs(value)) &
                              (mul_add(pace.e, n, reduce_log(abs(value)).e) > 1025.0);
    return {select(overflows, copysign(V(infinity), value), V(not_a_number)), 0.0};
  }
};

// `alpha` is a Coefficient or a double.
template <Lanes V, class Alpha>
NDFN_LANE Estimate<V> laguerre_of(V n, Alpha alpha, V x) {
  const auto step = [&](double k, Rung<V> r) __attribute__((always_inline)) {
    const V value = neg_mul_add(x, r.other, (alpha + (k + 1)) * r.value);
    return Rung<V>{value, mul_add(r.other, k + 1, value), r.scale * (k + 1)};
  };
  return climb<Scaling::factorial>(n, V(1.0), step);
}

struct LaguerreByDegree : ClimbsByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V x) {
    return laguerre_of(n, 0.0, x);
  }
};

struct GenLaguerreByDegree : ClimbsByDegree {
  template <Lanes V>
  static NDFN_LANE Mask<V> covers(V n, V alpha, V x) {
    return suits_climb(n, x) & suits_exponent(alpha);
  }

  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return laguerre_of(n, Coefficient<G, V>::of(alpha), x);
  }
};

// DLMF 18.9.23.
struct GenLaguerreDerivativeByDegree : GenLaguerreByDegree {
  template <Grade G, Lanes V>
  static NDFN_LANE Estimate<V> evaluate(V n, V alpha, V x) {
    return as_derivative(n, V(-1.0),
                         GenLaguerreByDegree::evaluate<G>(degree_below(n), alpha + 1.0, x));
  }
};

struct Hermite : Kernel<2, TabledDegrees<Classical::hermite>, HermiteByDegree<2>,
                        AtFullGrade<OverflowingHermite<2>>> {};
struct HermiteNorm : Kernel<2, TabledDegrees<Classical::hermite_norm>, HermiteByDegree<1>,
                            AtFullGrade<OverflowingHermite<1>>> {};
struct Laguerre : Kernel<2, TabledDegrees<Classical::laguerre>, LaguerreByDegree> {};
struct GenLaguerre : Kernel<3, GenLaguerreByDegree> {};
struct GenLaguerreDerivative : Kernel<3, GenLaguerreDerivativeByDegree> {};

}  // namespace ndfn::math::polynomials
