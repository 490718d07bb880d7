// A form by its hypergeometric series (DLMF 18.5.7 and 18.5.12), in as many bits as its terms
// cancel by. Recurrences are unstable where a parameter is below -1, and this is not.
#include "math/polynomials/ball.hpp"
#include "math/polynomials/methods.hpp"

namespace ndfn::math::polynomials {
namespace {

// As Dual is to Wide.
struct DualBall {
  Ball value;
  Ball slope;

  explicit DualBall(double constant) : value(constant) {}
  DualBall(const Ball& number, const Ball& derivative) : value(number), slope(derivative) {}

  DualBall operator+(const DualBall& b) const {
    return {value + b.value, b.slope.is_exactly_zero() ? slope : slope + b.slope};
  }
  DualBall operator*(const DualBall& b) const {
    if (b.slope.is_exactly_zero()) {
      return {value * b.value, slope.is_exactly_zero() ? slope : slope * b.value};
    }
    return {value * b.value, slope * b.value + value * b.slope};
  }
};

Form<DualBall> form_in_limbs(const Problem& problem, int limbs) {
  const auto variable = [&](Wide value, Wide slope) {
    return DualBall(Ball(value, limbs), Ball(slope, limbs));
  };
  return form_of(problem, variable(problem.alpha, problem.slope_of(Wanted::alpha)),
                 variable(problem.beta, problem.slope_of(Wanted::beta)), variable(problem.x, 0));
}

struct Ratio {
  DualBall numerator;
  DualBall denominator;
};

// Horner's rule, over the common denominator terms! (a)_terms.
Ratio hypergeometric_sum(const Form<DualBall>& form, bool confluent, int terms, int limbs) {
  const DualBall upper = form.a + form.b + DualBall(form.degree - 1);
  const DualBall one(Ball(1, limbs), Ball());
  Ratio sum{one, one};
  for (int k = terms - 1; k >= 0; --k) {
    const DualBall index(k);
    const DualBall falling = form.z * DualBall(k - form.degree);
    sum.denominator = (form.a + index) * DualBall(k + 1) * sum.denominator;
    sum.numerator =
        sum.denominator + (confluent ? falling : (upper + index) * falling) * sum.numerator;
  }
  return sum;
}

// The polynomial is (a)_degree / degree! times the sum, which leaves degree!^2 to divide by.
Scaled<Wide> inverse_denominator(const Form<DualBall>& form, Kind kind) {
  Scaled<Wide> inverse;
  for (int k = 1; k <= form.degree; ++k) inverse *= 1 / static_cast<Wide>(k * k);
  for (int k = 0; kind == Kind::gegenbauer && k < form.rising.count; ++k) inverse *= 1 / (k + 0.5L);
  return inverse;
}

}  // namespace

Scaled<Wide> by_series(const Problem& problem) {
  constexpr int underflow_exponent = -1100;
  for (int limbs = Ball::fewest_limbs; limbs <= Ball::most_limbs; limbs *= 4) {
    const Form<DualBall> form = form_in_limbs(problem, limbs);
    const auto terms = static_cast<int>(form.degree);
    DualBall product =
        form.front * hypergeometric_sum(form, problem.is_confluent(), terms, limbs).numerator;
    for (int k = 0; k < form.rising.count; ++k) {
      product = (form.rising.start + DualBall(form.rising.step * k)) * product;
    }
    const Ball& wanted = problem.wants_parameter_slope() ? product.slope : product.value;
    const Scaled<Wide> inverse = inverse_denominator(form, problem.kind);
    if (wanted.is_settled(underflow_exponent - inverse.exponent - std::ilogb(inverse.fraction))) {
      const Scaled<Wide> middle = wanted.midpoint();
      return {middle.fraction * inverse.fraction, middle.exponent + inverse.exponent};
    }
  }
  return unsolved_result;
}

Scaled<Wide> by_leading_terms(const Problem& problem, int terms) {
  // The terms that are asked for cancel by under 600 bits.
  constexpr int limbs = 14;
  const Ratio sum = hypergeometric_sum(form_in_limbs(problem, limbs), false, terms, limbs);
  const Scaled<Wide> above = sum.numerator.value.midpoint();
  const Scaled<Wide> below = sum.denominator.value.midpoint();
  return {above.fraction / below.fraction, above.exponent - below.exponent};
}

}  // namespace ndfn::math::polynomials
