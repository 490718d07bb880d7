// Each polynomial, and its derivative in x, as a multiple of a Jacobi or Laguerre polynomial. So
// the careful methods are written for those two alone.
#pragma once

#include "math/families/polynomials/careful.hpp"
#include "math/precise/scaled.hpp"

namespace ndfn::math::polynomials {

enum class Kind { jacobi, gegenbauer, laguerre, hermite, hermite_norm };

// A parameter that the kind does not have is 0.
struct Problem {
  Kind kind;
  Part part;
  double n;
  LongDouble alpha;
  LongDouble beta;
  LongDouble x;

  // Whether its form is a Laguerre polynomial, and whether that form has half the degree.
  bool is_confluent() const { return kind != Kind::jacobi && kind != Kind::gegenbauer; }
  bool is_halved() const { return kind != Kind::jacobi && kind != Kind::laguerre; }

  // The parameters with their derivatives in the one that is asked for.
  template <class T>
  Dual<T> dual_alpha() const {
    return {alpha, part == Part::in_parameter ? 1.0L : 0.0L};
  }
  template <class T>
  Dual<T> dual_beta() const {
    return {beta, part == Part::in_second_parameter ? 1.0L : 0.0L};
  }
};

// The product of start + step k for 0 <= k < count. For Gegenbauer, (1/2)_count divides it.
template <class T>
struct Rising {
  T start;
  double step;
  double count;
};

// multiplier * rising * P_degree^(a - 1, b - 1)(1 - 2z) with z <= 1/2, or the same with
// L_degree^(a - 1)(z).
template <class T>
struct Form {
  T multiplier;
  Rising<T> rising;
  double degree;
  T a;
  T b;
  T z;
};

// For a degree of at least 1. It only adds and multiplies its numbers, so they may be balls.
template <class T>
Form<T> form_of(const Problem& problem, const T& alpha, const T& beta, const T& x) {
  // The d-th derivative in x has degree n = 2 m + r, and parameters that are higher by d.
  const double d = problem.part == Part::in_variable ? 1 : 0;
  const double n = problem.n - d;
  const double m = std::floor(n / 2);
  const double r = n - 2 * m;
  const T one(1);
  const T minus_one(-1);
  const Rising<T> none{one, 0, 0};

  // L_(n+1)^(alpha)' = -L_n^(alpha + 1) (DLMF 18.9.23).
  if (problem.kind == Kind::laguerre) {
    return {d == 1 ? minus_one : one, none, n, alpha + T(1 + d), one, x};
  }

  // P_(n+1)^(alpha, beta)' = (n + alpha + beta + 2) / 2 P_n^(alpha + 1, beta + 1) (18.9.15), and
  // P_n^(alpha, beta)(x) = (-1)^n P_n^(beta, alpha)(-x).
  if (problem.kind == Kind::jacobi) {
    const T a = alpha + T(1 + d);
    const T b = beta + T(1 + d);
    const T multiplier = d == 1 ? ((alpha + one) + (beta + one) + T(n)) * T(0.5) : one;
    if (problem.x >= 0) return {multiplier, none, n, a, b, T(0.5) + x * T(-0.5)};
    return {r == 1 ? multiplier * minus_one : multiplier, none, n, b, a, T(0.5) + x * T(0.5)};
  }

  const T& minus_one_to_m = is_odd(m) ? minus_one : one;
  const T& x_to_r = r == 1 ? x : one;

  // C_(n+1)^(alpha)' = 2 alpha C_n^(alpha + 1) (18.9.19), and by 18.7.15 and 18.7.16
  // C_n^(alpha)(x) = (alpha)_(m+r) / (1/2)_(m+r) x^r P_m^(alpha - 1/2, r - 1/2)(2 x^2 - 1).
  if (problem.kind == Kind::gegenbauer) {
    const T multiplier = d == 1 ? (alpha + alpha) * x_to_r : x_to_r;
    const Rising<T> rising{alpha + T(d), 1, m + r};
    const T a = alpha + T(d + 0.5);
    const T b(r + 0.5);
    if (problem.x * problem.x < 0.5) return {multiplier * minus_one_to_m, rising, m, b, a, x * x};
    return {multiplier, rising, m, a, b, (one + x) * (one + x * minus_one)};
  }

  // H_n(x) with c = 2, and He_n(x) with c = 1, are
  // (-1)^m (c x)^r (2 c)^m m! L_m^(r - 1/2)(c x^2 / 2) (18.7.19 and 18.7.20).
  const double c = problem.kind == Kind::hermite ? 2 : 1;
  const T multiplier = minus_one_to_m * x_to_r * T(r == 1 ? c : 1);
  return {multiplier, {T(2 * c), 2 * c, m}, m, T(r + 0.5), one, x * x * T(c / 2)};
}

}  // namespace ndfn::math::polynomials
