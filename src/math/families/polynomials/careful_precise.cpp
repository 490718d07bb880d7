// A form in ball arithmetic, with as many bits as its terms cancel by. It serves where the
// recurrence in the degree is unstable, as it is at a parameter under -1, or is not precise enough.
// T is a Ball, or a Dual<Ball> for a derivative in a parameter.
//
//   parameters and their sum far over the degree   Taylor coefficients of a generating function
//   otherwise                                      the series (DLMF 18.5.7 and 18.5.12)
#include <algorithm>

#include "math/families/polynomials/careful_methods.hpp"
#include "math/precise/ball.hpp"

namespace ndfn::math::polynomials {
namespace {

constexpr int fewest_limbs = 4;
// With the limit on the degree, this keeps an element under 10 ms.
constexpr int most_limbs = 64;

template <class T>
struct Ratio {
  T numerator;
  T denominator;
};

// The terms up to z^terms of 2F1(-n, n + a + b - 1; a; z), or if confluent of 1F1(-n; a; z), where
// n is the degree. It is Horner's rule, over the common denominator terms! (a)_terms.
template <class T>
Ratio<T> hypergeometric_sum(const Form<T>& form, bool confluent, int terms, int limbs) {
  const T upper = rounded_to(form.a + form.b + T(form.degree - 1), limbs);
  const T lower = rounded_to(form.a, limbs);
  const T z = rounded_to(form.z, limbs);
  Ratio<T> sum{T(1), T(1)};
  for (int k = terms - 1; k >= 0; --k) {
    const T index(k);
    const T falling = z * T(k - form.degree);
    sum.denominator = (lower + index) * T(k + 1) * sum.denominator;
    sum.numerator =
        sum.denominator + (confluent ? falling : (upper + index) * falling) * sum.numerator;
  }
  return sum;
}

// The derivative y_n at t = 0 of y = (1 + (1 - z) t)^A (1 - z t)^B, or for Laguerre of
// y = (1 + t)^A exp(-z t), with A = n + a - 1 and B = n + b - 1. It is n! times the polynomial.
//
//   (1 + p1 t + p2 t^2) y' = (q0 + q1 t) y
//   y_(k+1) = (q0 - p1 k) y_k + (q1 + p2 (1 - k)) k y_(k-1)
//
// At large parameters the series cancels by half their bits for each degree. Here that happens
// once, in q0.
template <class T>
T taylor_coefficient(const Form<T>& form, bool confluent, int limbs) {
  const T one(1);
  const T minus_z = form.z * T(-1);
  const T sum_of_powers = confluent ? one : form.a + form.b + T(2 * form.degree - 2);  // A + B
  const T q1_over_sum = confluent ? minus_z : minus_z * (one + minus_z);
  const T q0 = rounded_to(form.a + T(form.degree - 1) + sum_of_powers * minus_z, limbs);
  const T q1 = rounded_to(q1_over_sum * sum_of_powers, limbs);
  const T p1 = rounded_to(confluent ? one : one + minus_z + minus_z, limbs);
  const T p2 = confluent ? T(0) : rounded_to(q1_over_sum, limbs);
  T previous(0);
  T y = one;
  for (int k = 0; k < form.degree; ++k) {
    const T next = (q0 + p1 * T(-k)) * y + (q1 + p2 * T(1 - k)) * T(k) * previous;
    previous = y;
    y = next;
  }
  return y;
}

bool has_large_parameters(const Problem& problem) {
  const auto is_large = [&](LongDouble parameter) {
    return std::fabs(parameter) > 4 * problem.n + 100;
  };
  if (problem.kind == Kind::laguerre) return is_large(problem.alpha);
  return is_large(problem.alpha) && is_large(problem.beta) &&
         is_large(problem.alpha + problem.beta);
}

// What is left to divide by: degree!, which the series has twice, and Gegenbauer's (1/2)_count.
template <class T>
Result inverse_denominator(const Form<T>& form, Kind kind, bool is_series) {
  Result inverse;
  for (int k = 1; k <= form.degree; ++k)
    inverse *= 1 / static_cast<LongDouble>(is_series ? k * k : k);
  for (int k = 0; kind == Kind::gegenbauer && k < form.rising.count; ++k) inverse *= 1 / (k + 0.5L);
  return inverse;
}

template <class T>
Result with_enough_limbs(const Problem& problem, const T& alpha, const T& beta) {
  // The least double is 2^-1074, so an error under this is lost in any result.
  constexpr int underflow_exponent = -1100;
  const Form<T> form = form_of(problem, alpha, beta, T(problem.x));
  const bool confluent = problem.is_confluent();
  const bool is_series = !has_large_parameters(problem);
  const Result inverse = inverse_denominator(form, problem.kind, is_series);
  const auto terms = static_cast<int>(form.degree);
  // A long series has no time for a middle precision.
  const int largest_ratio = is_series && terms > 100 ? most_limbs / fewest_limbs : 4;
  const int negligible = underflow_exponent - inverse.exponent - std::ilogb(inverse.factor);
  for (int limbs = fewest_limbs;;) {
    T product =
        form.multiplier * (is_series ? hypergeometric_sum(form, confluent, terms, limbs).numerator
                                     : taylor_coefficient(form, confluent, limbs));
    const T start = rounded_to(form.rising.start, limbs);
    for (int k = 0; k < form.rising.count; ++k)
      product = (start + T(form.rising.step * k)) * product;
    const Ball wanted = wanted_part(product);
    const int wanting = wanted.limbs_wanting(negligible);
    if (wanting == 0) return wanted.midpoint() * inverse;
    if (limbs == most_limbs) return unsolved_result;
    limbs = std::min({limbs + wanting, limbs * largest_ratio, most_limbs});
  }
}

}  // namespace

Result in_balls(const Problem& problem) {
  if (!is_in_a_parameter(problem.part)) {
    return with_enough_limbs<Ball>(problem, problem.alpha, problem.beta);
  }
  return with_enough_limbs(problem, problem.dual_alpha<Ball>(), problem.dual_beta<Ball>());
}

Result by_leading_terms(const Problem& problem, int terms) {
  // The terms that are asked for cancel by under 600 bits.
  constexpr int limbs = 14;
  const Form<Ball> form = form_of<Ball>(problem, problem.alpha, problem.beta, problem.x);
  const Ratio<Ball> sum = hypergeometric_sum(form, false, terms, limbs);
  return sum.numerator.midpoint() / sum.denominator.midpoint();
}

}  // namespace ndfn::math::polynomials
