// A Jacobi form of high degree n, at z = sin^2(theta / 2).
//
//   n sqrt(z) >= 200   Hahn's expansion (DLMF 18.15.1), with its phase in 113 bits
//   smaller or z < 0   the leading terms of the hypergeometric series
#include "math/families/gamma/careful_methods.hpp"
#include "math/families/polynomials/careful_methods.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::polynomials {
namespace {

// The cosine and sine of an angle, both times a term of the expansion.
struct Phasor {
  LongDouble cosine;
  LongDouble sine;

  Phasor turned(LongDouble by_cosine, LongDouble by_sine, LongDouble factor) const {
    return {(cosine * by_cosine - sine * by_sine) * factor,
            (sine * by_cosine + cosine * by_sine) * factor};
  }
  bool counts() const { return std::fabs(cosine) + std::fabs(sine) > epsilon_l; }
};

Phasor leading_phasor(const Form<quad::Real>& form) {
  const quad::Real pi = quad::atan2(quad::Real{0}, quad::Real{-1});
  const quad::Real half_theta = quad::atan2(quad::sqrt(form.z), quad::sqrt(1 - form.z));
  const quad::Real phase =
      (form.a + form.b - 1 + 2 * form.degree) * half_theta - (form.a - 0.5) * pi / 2;
  const auto reduced = static_cast<LongDouble>(quad::remainder(phase, 2 * pi));
  return {std::cos(reduced), std::sin(reduced)};
}

LongDouble hahn(const Form<quad::Real>& form) {
  constexpr int most_terms = 60;
  const auto a = static_cast<LongDouble>(form.a);
  const auto b = static_cast<LongDouble>(form.b);
  const LongDouble sine = std::sqrt(static_cast<LongDouble>(form.z));
  const LongDouble cosine = std::sqrt(static_cast<LongDouble>(1 - form.z));
  const LongDouble h = form.degree + (a + b) / 2;
  const auto ratio = [&](LongDouble c, int k, int order) {
    return (k + c - 0.5L) * (k - c + 1.5L) / (2 * (k + 1) * (2 * h + order));
  };
  LongDouble sum = 0;
  Phasor outer = leading_phasor(form);
  for (int j = 0; j < most_terms && outer.counts(); ++j) {
    Phasor inner = outer;
    for (int l = 0; l < most_terms && inner.counts(); ++l) {
      sum += inner.cosine;
      inner = inner.turned(sine, -cosine, ratio(a, l, j + l) / sine);
    }
    outer = outer.turned(cosine, sine, ratio(b, j, j) / cosine);
  }
  // The beta function, by the duplication formula (DLMF 5.5.5).
  const LongDouble log_size = gamma::log_gamma_ratio(h, (a - b) / 2) +
                              gamma::log_gamma_ratio(h + 0.5L, (b - a - 1) / 2) -
                              (a - 0.5L) * std::log(sine) - (b - 0.5L) * std::log(cosine);
  return std::exp(log_size) / std::sqrt(pi_l) * sum;
}

// (p)_count / (q)_count.
LongDouble rising_ratio(LongDouble p, LongDouble q, LongDouble count) {
  return std::exp(gamma::log_gamma_ratio(count + q, p - q)) * gamma::rgamma(p) * gamma::gamma_l(q);
}

}  // namespace

Result by_expansion(const Problem& problem) {
  const auto form = form_of<quad::Real>(problem, problem.alpha, problem.beta, problem.x);
  auto factor = static_cast<LongDouble>(form.multiplier);
  if (problem.kind == Kind::gegenbauer) {
    factor *= rising_ratio(static_cast<LongDouble>(form.rising.start), 0.5L, form.rising.count);
  }
  const LongDouble w = form.degree * std::sqrt(std::fabs(static_cast<LongDouble>(form.z)));
  if (form.z > 0 && w >= 200) return {factor * hahn(form)};
  // The terms are about (w^k / k!)^2. For z < 0 they are positive, and past w = 900
  // their sum overflows whatever the factor.
  const LongDouble terms = form.z > 0 ? 3 * w + 40 : w + 6 * std::sqrt(w) + 20;
  if (w > 900) return {factor == 0 ? 0 : factor * infinity};
  Result sum = by_leading_terms(problem, static_cast<int>(terms));
  sum.factor *= factor * rising_ratio(static_cast<LongDouble>(form.a), 1, form.degree);
  return sum;
}

}  // namespace ndfn::math::polynomials
