// Each polynomial, and its derivative in x, as a multiple of a Jacobi or Laguerre polynomial. So
// the careful methods are written for those two alone.
//
//   derivatives in x   DLMF 18.9.15, 18.9.19 and 18.9.23
//   Gegenbauer         Jacobi in x^2, of half the degree (DLMF 18.7.15 and 18.7.16)
//   Hermite            Laguerre in x^2, of half the degree (DLMF 18.7.19 and 18.7.20)
#pragma once

#include "math/families/polynomials/careful.hpp"
#include "math/precise/scaled.hpp"

namespace ndfn::math::polynomials {

enum class Kind { jacobi, gegenbauer, laguerre, hermite, hermite_norm };

// A parameter that the kind does not have is 0.
struct Problem {
  Kind kind;
  Wanted wanted;
  double n;
  LongDouble alpha;
  LongDouble beta;
  LongDouble x;

  bool is_confluent() const { return kind != Kind::jacobi && kind != Kind::gegenbauer; }
  bool is_halved() const { return kind != Kind::jacobi && kind != Kind::laguerre; }
  bool wants_parameter_derivative() const {
    return wanted == Wanted::alpha || wanted == Wanted::beta;
  }
  LongDouble derivative_of(Wanted variable) const { return wanted == variable ? 1 : 0; }
};

// The product of start + step k for k below count. For Gegenbauer, (1/2)_count divides it.
template <class T>
struct Rising {
  T start;
  double step;
  double count;
};

// front * rising * P_degree^(a - 1, b - 1)(1 - 2z) with z <= 1/2, or the same with
// L_degree^(a - 1)(z).
template <class T>
struct Form {
  T front;
  Rising<T> rising;
  double degree;
  T a;
  T b;
  T z;
};

// For n >= 1. It only adds and multiplies its numbers.
template <class T>
Form<T> form_of(const Problem& problem, const T& alpha, const T& beta, const T& x) {
  const double raised = problem.wanted == Wanted::x ? 1 : 0;
  const double n = problem.n - raised;
  const double half = std::floor(n / 2);
  const double odd = n - 2 * half;
  const T one(1);
  const T minus_one(-1);
  const Rising<T> none{one, 0, 0};
  const T& half_sign = is_odd(half) ? minus_one : one;

  if (problem.kind == Kind::laguerre) {
    return {raised == 1 ? minus_one : one, none, n, alpha + T(1 + raised), one, x};
  }
  if (problem.kind == Kind::jacobi) {
    const T a = alpha + T(1 + raised);
    const T b = beta + T(1 + raised);
    const T front = raised == 1 ? ((alpha + one) + (beta + one) + T(n)) * T(0.5) : one;
    if (problem.x >= 0) return {front, none, n, a, b, T(0.5) + x * T(-0.5)};
    return {odd == 1 ? front * minus_one : front, none, n, b, a, T(0.5) + x * T(0.5)};
  }
  const T& power = odd == 1 ? x : one;
  const T middle(odd + 0.5);
  if (problem.kind == Kind::gegenbauer) {
    const T front = raised == 1 ? (alpha + alpha) * power : power;
    const Rising<T> rising{alpha + T(raised), 1, half + odd};
    const T end = alpha + T(raised + 0.5);
    if (problem.x * problem.x < 0.5) return {front * half_sign, rising, half, middle, end, x * x};
    return {front, rising, half, end, middle, (one + x) * (one + x * minus_one)};
  }
  const double growth = problem.kind == Kind::hermite ? 2 : 1;
  const T front = half_sign * power * T(odd == 1 ? growth : 1);
  return {front, {T(2 * growth), 2 * growth, half}, half, middle, one, x * x * T(growth / 2)};
}

}  // namespace ndfn::math::polynomials
