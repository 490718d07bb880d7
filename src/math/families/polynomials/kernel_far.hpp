// The polynomials far beyond their zeros: where they certainly overflow, and at infinite arguments.
//
// Each kind has a `base` b, such that the polynomial has at least the size of 2^-128 b^n, and its
// sign, times the kind's `sign` if it has one. b is 0 where no such bound is known. The bounds
// follow from the product over the zeros, which are real for these parameters.
#pragma once

#include "math/families/polynomials/kernel_any_degree.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::polynomials {

// From 2^53 on, a double cannot tell one degree from the next.
template <Lanes V>
NDFN_LANE Mask<V> is_known_degree(V n) {
  return is_whole_number(n) & (abs(n) < 0x1p53);
}

// The infinity with the sign of base^n.
template <Lanes V>
NDFN_LANE V infinite_power(V base, V n) {
  return select((base < 0.0) & !is_whole_number(0.5 * n), V(-infinity), V(infinity));
}

// |C_n(x)| >= |C_n(1)| x^n for x >= 1. C_n(1) has the sign of alpha, and is over 2^-94 in size.
struct GegenbauerGrowth {
  template <Lanes V>
  static NDFN_LANE V sign(V alpha, V /*x*/) {
    return alpha;
  }

  template <Lanes V>
  static NDFN_LANE V base(V /*n*/, V alpha, V x) {
    return select((alpha > -0.5) & (abs(alpha) >= 0x1p-60) & (alpha < infinity), x, V(0.0));
  }
};

// P_n(x) >= P_n(1) ((x + 1) / 2)^n for x >= 1, and P_n(1) >= min(1, (alpha + 1) / n).
struct JacobiGrowth {
  template <Lanes V>
  static NDFN_LANE V base(V /*n*/, V alpha, V beta, V x) {
    const Mask<V> is_ordinary = (alpha > -1.0) & (beta > -1.0) & (alpha + beta < infinity);
    return select(is_ordinary, copysign(mul_add(abs(x), 0.5, 0.5), x), V(0.0));
  }
};

// The leading coefficient is (-1)^n / n!. The zeros are positive, and are the eigenvalues of the
// recurrence's matrix, so by Gershgorin's theorem they lie within 2 n + 2 sqrt(n (n + alpha)) of
// alpha + 1.
struct LaguerreGrowth {
  template <Lanes V>
  static NDFN_LANE V base(V n, V alpha, V x) {
    const V radius = 2.0 * (n + sqrt(n * (n + alpha)));
    const V before = at_least(at_least(alpha + 1.0 - radius, 0.0) - x, 0.0);
    const V beyond = at_least(x - (alpha + 1.0 + radius), 0.0);
    return select((alpha > -1.0) & (alpha < 0x1p40), (before - beyond) / n, V(0.0));
  }
};

// The leading coefficient is at least 1, and the zeros are under 2 sqrt(n + 1) in size.
struct HermiteGrowth {
  template <Lanes V>
  static NDFN_LANE V base(V n, V x) {
    return copysign(at_least(neg_mul_add(sqrt(n + 1.0), 2.0, abs(x)), 0.0), x);
  }
};

// A concept for the same reason as HasEdges.
template <class Growth, class... Args>
concept HasSign = requires(Args... args) {
  Growth::sign(args...);
};

template <class Growth>
struct Overflowing {
  // The bounds at x = 1 assume this limit on n, and e^800 is over 2^1153.
  template <Lanes V, class... Rest>
  static NDFN_OUTLINED Mask<V> is_certain(V n, Rest... rest) {
    const V size = abs(Growth::base(n, rest...));
    return is_count(n) & (n <= 0x1p17) & (size > 1.0) & (size < infinity) &
           (n * log_of_normal<Grade::single>(size) > 800.0);
  }

  // At lower degrees the test would cost more than it saves.
  template <Lanes V, class... Rest>
  static NDFN_LANE Mask<V> covers(V n, Rest... rest) {
    const Mask<V> is_high = n >= 32.0;
    return any(is_high) ? is_high & is_certain(n, rest...) : is_high;
  }

  template <Grade G, Lanes V, class... Rest>
  static NDFN_OUTLINED V evaluate(V n, Rest... rest) {
    const V power = infinite_power(Growth::base(n, rest...), n);
    if constexpr (HasSign<Growth, Rest...>) return negate_by(power, Growth::sign(rest...));
    return power;
  }
};

// The edges of `factor` times a polynomial of this degree, which is 0 if the degree is negative.
// Where `base` is infinite, the polynomial tends to base^degree. n is the function's own argument.
template <Lanes V>
NDFN_LANE Edges<V> polynomial_edges(V n, V degree, V base, Constant<V> factor = 1.0) {
  Edges<V> limits(factor, abs(base) == infinity);
  if (any(limits.settled))
    limits.value = select(degree == 0.0, factor, negate_by(infinite_power(base, degree), factor));
  return limits.at(degree < 0.0, 0.0).undefined(!is_known_degree(n));
}

// For the next three: an infinite base where exactly one argument is infinite and the sign of the
// limit is plain, and otherwise 0 or NaN.
template <Lanes V>
NDFN_LANE V infinite_part(V a) {
  return select(abs(a) == infinity, a, V(0.0));
}

// The leading terms are (alpha - x)^n / n!.
template <Lanes V>
NDFN_LANE V laguerre_base(V alpha, V x) {
  return select(lesser_of(abs(alpha), abs(x)) < infinity, infinite_part(alpha) - infinite_part(x),
                V(0.0));
}

// (2 x)^n (alpha)_n / n!.
template <Lanes V>
NDFN_LANE V gegenbauer_base(V alpha, V x) {
  return select(abs(x) < infinity, infinite_part(alpha) * x,
                select((alpha > 0.0) & (alpha < infinity), x, V(0.0)));
}

// (alpha (x + 1) / 2)^n / n!, (beta (x - 1) / 2)^n / n!, or (x / 2)^n (n + alpha + beta + 1)_n /
// n!.
template <Lanes V>
NDFN_LANE V jacobi_base(V alpha, V beta, V x) {
  const V in_parameter = infinite_part(alpha) * (x + 1.0) + infinite_part(beta) * (x - 1.0);
  return select(abs(x) < infinity,
                select(lesser_of(abs(alpha), abs(beta)) < infinity, in_parameter, V(0.0)),
                JacobiGrowth::base(x, alpha, beta, x));
}

}  // namespace ndfn::math::polynomials
