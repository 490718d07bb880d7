// A form in ball arithmetic, with as many bits as its terms cancel by. It serves where the
// recurrence in the degree is unstable, as it is below a parameter of -1, or is not precise enough.
//
//   parameters and their sum far above the degree   Taylor coefficients of a generating function
//   otherwise                                       the series (DLMF 18.5.7 and 18.5.12)
#include "math/families/polynomials/careful_methods.hpp"
#include "math/precise/ball.hpp"

namespace ndfn::math::polynomials {
namespace {

// As Dual is to LongDouble.
struct DualBall {
  Ball value;
  Ball derivative;

  explicit DualBall(double constant) : value(constant) {}
  DualBall(const Ball& number, const Ball& rate) : value(number), derivative(rate) {}

  DualBall rounded_to(int limbs) const {
    return {value.rounded_to(limbs), derivative.rounded_to(limbs)};
  }
  DualBall operator+(const DualBall& b) const {
    return {value + b.value,
            b.derivative.is_exactly_zero() ? derivative : derivative + b.derivative};
  }
  DualBall operator*(const DualBall& b) const {
    if (b.derivative.is_exactly_zero()) {
      return {value * b.value, derivative.is_exactly_zero() ? derivative : derivative * b.value};
    }
    return {value * b.value, derivative * b.value + value * b.derivative};
  }
};

Form<DualBall> form_in_balls(const Problem& problem) {
  const auto variable = [&](LongDouble value, LongDouble derivative) {
    return DualBall(Ball(value, Ball::most_limbs), Ball(derivative, Ball::most_limbs));
  };
  return form_of(problem, variable(problem.alpha, problem.derivative_of(Wanted::alpha)),
                 variable(problem.beta, problem.derivative_of(Wanted::beta)),
                 variable(problem.x, 0));
}

struct Ratio {
  DualBall numerator;
  DualBall denominator;
};

// Horner's rule, over the common denominator terms! (a)_terms.
Ratio hypergeometric_sum(const Form<DualBall>& form, bool confluent, int terms, int limbs) {
  const DualBall upper = (form.a + form.b + DualBall(form.degree - 1)).rounded_to(limbs);
  const DualBall lower = form.a.rounded_to(limbs);
  const DualBall z = form.z.rounded_to(limbs);
  Ratio sum{DualBall(1), DualBall(1)};
  for (int k = terms - 1; k >= 0; --k) {
    const DualBall index(k);
    const DualBall falling = z * DualBall(k - form.degree);
    sum.denominator = (lower + index) * DualBall(k + 1) * sum.denominator;
    sum.numerator =
        sum.denominator + (confluent ? falling : (upper + index) * falling) * sum.numerator;
  }
  return sum;
}

// degree! times the coefficient of t^degree in (1 + (1 - z) t)^A (1 - z t)^B, or for Laguerre in
// (1 + t)^A exp(-z t), with A = degree + a - 1 and B = degree + b - 1. The function's differential
// equation gives a recurrence. At large parameters the series cancels by half their bits for each
// degree; here that happens once, in `centre`.
DualBall taylor_coefficient(const Form<DualBall>& form, bool confluent, int limbs) {
  const DualBall one(1);
  const DualBall minus_z = form.z * DualBall(-1);
  const DualBall power = form.a + DualBall(form.degree - 1);
  const DualBall powers = confluent ? one : form.a + form.b + DualBall(2 * form.degree - 2);
  const DualBall centre = (power + powers * minus_z).rounded_to(limbs);
  const DualBall drift = (confluent ? one : one + minus_z + minus_z).rounded_to(limbs);
  const DualBall spread = confluent ? minus_z : minus_z * (one + minus_z);
  const DualBall first_spread = (spread * powers).rounded_to(limbs);
  const DualBall spread_step = confluent ? DualBall(0) : spread.rounded_to(limbs);
  DualBall below(0);
  DualBall at = one;
  for (int k = 0; k < form.degree; ++k) {
    const DualBall above = (centre + drift * DualBall(-k)) * at +
                           (first_spread + spread_step * DualBall(1 - k)) * DualBall(k) * below;
    below = at;
    at = above;
  }
  return at;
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
Scaled<LongDouble> inverse_denominator(const Form<DualBall>& form, Kind kind, bool is_series) {
  Scaled<LongDouble> inverse;
  for (int k = 1; k <= form.degree; ++k)
    inverse *= 1 / static_cast<LongDouble>(is_series ? k * k : k);
  for (int k = 0; kind == Kind::gegenbauer && k < form.rising.count; ++k) inverse *= 1 / (k + 0.5L);
  return inverse;
}

}  // namespace

Scaled<LongDouble> in_balls(const Problem& problem) {
  constexpr int underflow_exponent = -1100;
  const Form<DualBall> form = form_in_balls(problem);
  const bool confluent = problem.is_confluent();
  const bool is_series = !has_large_parameters(problem);
  const Scaled<LongDouble> inverse = inverse_denominator(form, problem.kind, is_series);
  const auto terms = static_cast<int>(form.degree);
  // A long series has no time for a middle precision.
  const int growth = is_series && terms > 100 ? 16 : 4;
  const int negligible = underflow_exponent - inverse.exponent - std::ilogb(inverse.fraction);
  for (int limbs = Ball::fewest_limbs;;) {
    DualBall product =
        form.front * (is_series ? hypergeometric_sum(form, confluent, terms, limbs).numerator
                                : taylor_coefficient(form, confluent, limbs));
    const DualBall start = form.rising.start.rounded_to(limbs);
    for (int k = 0; k < form.rising.count; ++k) {
      product = (start + DualBall(form.rising.step * k)) * product.rounded_to(limbs);
    }
    const Ball& wanted = problem.wants_parameter_derivative() ? product.derivative : product.value;
    const int wanting = wanted.limbs_wanting(negligible);
    if (wanting == 0) {
      const Scaled<LongDouble> middle = wanted.midpoint();
      return {middle.fraction * inverse.fraction, middle.exponent + inverse.exponent};
    }
    if (limbs == Ball::most_limbs) return unsolved_result;
    limbs = limbs + wanting < limbs * growth ? limbs + wanting : limbs * growth;
    if (limbs > Ball::most_limbs) limbs = Ball::most_limbs;
  }
}

Scaled<LongDouble> by_leading_terms(const Problem& problem, int terms) {
  // The terms that are asked for cancel by under 600 bits.
  constexpr int limbs = 14;
  const Ratio sum = hypergeometric_sum(form_in_balls(problem), false, terms, limbs);
  const Scaled<LongDouble> above = sum.numerator.value.midpoint();
  const Scaled<LongDouble> below = sum.denominator.value.midpoint();
  return {above.fraction / below.fraction, above.exponent - below.exponent};
}

}  // namespace ndfn::math::polynomials
