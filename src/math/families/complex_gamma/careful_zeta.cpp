// Riemann's zeta function of s = sigma + it and its derivatives, for t >= 0.
//
//   t <= 4096, or sigma > 20   the kernel's methods
//   t <= 1e10                  the Riemann-Siegel formula, with a trapezoidal rule for its integral
//   sigma >= 6, t <= 2^60      2^13 terms of the series
//
// There is no method for the rest. A negative sigma is reflected first.
#include <algorithm>
#include <optional>

#include "math/core/complex/long_lane.hpp"
#include "math/families/complex_gamma/careful.hpp"
#include "math/families/complex_gamma/kernel_digamma.hpp"
#include "math/families/complex_gamma/kernel_zeta.hpp"

namespace ndfn::math::complex_gamma {
namespace {

using V = LongLane;
using LongArgument = TwofoldComplex<V>;

constexpr double highest_zeta = 1e10;

// The terms n^-s up to `count`, at one height and any sigma. They are multiplicative, so only a
// prime's needs a logarithm and a phase.
class PartialSums {
 public:
  PartialSums(const LongTwofold& t, std::size_t count) : factors_(count + 1) {
    for (std::size_t n = 2; n <= count; ++n) {
      if (factors_[n] != 0) continue;
      for (std::size_t multiple = n * n; multiple <= count; multiple += n)
        factors_[multiple] = static_cast<std::uint32_t>(n);
      const LongTwofold log = twofold_log(LongTwofold(static_cast<double>(n)));
      primes_.push_back({log.high, unit(-(log * t))});
    }
  }

  [[nodiscard]] std::size_t count() const { return factors_.size() - 1; }

  template <int Order>
  [[nodiscard]] Jet<Order, V> at(V sigma) const {
    using J = Jet<Order, V>;
    std::vector<Term> terms(count() / 2 + 1, Term{0.0, {1.0, 0.0}});
    J sum{{0.0, 0.0}};
    auto prime = primes_.begin();
    const auto term_at = [&](std::size_t n) -> Term {
      if (const std::size_t factor = factors_[n]; factor != 0) {
        const Term& rest = terms[n / factor];
        return {terms[factor].log + rest.log, terms[factor].value * rest.value};
      }
      const auto [log, phase] = *prime++;
      return {log, phase * V(std::exp(-(sigma * log).value))};
    };
    for (std::size_t n = 2; n <= count(); ++n) {
      const Term term = term_at(n);
      if (n < terms.size()) terms[n] = term;
      sum = sum + J{term.value, term.value * -term.log, term.value * (term.log * term.log)};
    }
    return sum + V(1.0);
  }

 private:
  struct Term {
    V log;
    LongComplex value;
  };

  std::vector<std::uint32_t> factors_;  // of each number, or 0 for a prime
  std::vector<Term> primes_;            // at sigma = 0
};

// Riemann's R(s): the terms up to N, and the integral of x^-s e^(pi i x^2) / (2i sin(pi x)) down
// the diagonal through c = N + 1/2 (Siegel, 1932). With x = c + d, the terms of its exponent that
// are linear in d cancel, and are taken together. Its poles are 0.35 from the path, so steps of
// 1/20 leave an error of e^-44.
template <int Order>
Jet<Order, V> riemann_siegel_half(const LongArgument& s, const PartialSums& sums) {
  using J = Jet<Order, V>;
  constexpr int steps_per_unit = 20;
  constexpr int steps = 66;
  const auto n = static_cast<LongDouble>(sums.count());
  const V c = n + 0.5L;
  const LongTwofold log_c = twofold_log(LongTwofold(c));
  const LongComplex linear{(-s.re / c).high, (NDFN_CONSTANT(pi) * (c + c) - s.im / c).high};
  const LongComplex diagonal = half_turns(V(0.25));
  J sum{{0.0, 0.0}};
  for (int step = -steps; step <= steps; ++step) {
    const LongComplex d = diagonal * ratio<V>(step, steps_per_unit);
    const LongComplex delta = d * (1.0 / c);
    LongComplex curve{0.0, 0.0};  // log(1 + delta) - delta, for |delta| < 0.13
    for (int k = 24; k > 1; --k) curve = mul_add(curve, -delta, ratio<V>(-1, k));
    curve = curve * delta * delta;
    const LongComplex exponent = linear * d - leading(s) * curve + times_i(d * d) * pi_of<V>();
    const std::complex<LongDouble> cosine = std::cos(pi_l * std::complex(d.re.value, d.im.value));
    sum = sum + J::exponential(times_exp(reciprocal(LongComplex{cosine.real(), cosine.imag()}),
                                         twofold(exponent)),
                               -(delta + curve));
  }
  // e^(pi i c^2) and the path's direction make i, and sin(pi x) is (-1)^N cos(pi d).
  const V weight = ratio<V>(is_odd(n) ? 1 : -1, 2 * steps_per_unit);
  return sums.at<Order>(s.re.high) + inverse_power<Order>(log_c, s) * sum * weight;
}

// `mirror` times zeta(s) / zeta(1 - s). The exponential comes last, since it may overflow.
template <int Order>
Jet<Order, V> times_reflection(const Jet<Order, V>& mirror, LongComplex s) {
  using J = Jet<Order, V>;
  const auto [factor, exponent] = reflection_factor(long_series(), s);
  const auto [sine, cosine] = scaled_sine_and_cosine(s * V(0.5));
  const V quarter_turn = 0.5 * pi_of<V>();
  J rest{factor};
  if constexpr (Order > 0) {
    const LongComplex at{1.0 - s.re, s.im};
    rest = J::exponential(factor,
                          NDFN_CONSTANT(log_two_pi).high - conj(polygamma(long_series(), at, 0)));
    rest.second = rest.second + factor * conj(polygamma(long_series(), at, 1));
  }
  const J all =
      mirror * rest * J{sine, cosine * quarter_turn, sine * -(quarter_turn * quarter_turn)};
  return {times_exp(all.value, exponent), times_exp(all.first, exponent),
          times_exp(all.second, exponent)};
}

// At such heights Stirling's series holds for Gamma(-s) though sigma is positive.
template <int Order>
std::optional<Jet<Order, V>> unreflected_zeta(const LongArgument& s) {
  const LongDouble sigma = s.re.high.value;
  const LongDouble t = s.im.high.value;
  if (t > 0x1p60L && sigma < 64) return std::nullopt;
  if (t <= longest_sum_height || sigma > short_sum_start)
    return summed_zeta<Order>(long_series(), s);
  if (t > highest_zeta)
    return sigma >= 6 ? std::optional(PartialSums(s.im, 1 << 13).at<Order>(sigma)) : std::nullopt;
  const LongArgument mirror{LongTwofold(1.0) - s.re, s.im};
  const PartialSums sums(s.im, static_cast<std::size_t>(std::sqrt(t / (2 * pi_l))));
  return riemann_siegel_half<Order>(s, sums) +
         times_reflection(riemann_siegel_half<Order>(mirror, sums).mirrored(), leading(s));
}

template <int Order>
std::complex<double> zeta_or_derivative(double sigma, double t, int k) {
  if (sigma == infinity && std::isfinite(t)) return k == 0 ? 1 : 0;
  if (!std::isfinite(sigma) || !std::isfinite(t) || (sigma == 1 && t == 0)) return complex_nan;
  const LongComplex s = long_complex(sigma, std::fabs(t));
  const bool is_left = sigma < least_unreflected;
  auto jet = unreflected_zeta<Order>(is_left ? mirror_image(s) : twofold(s));
  if (!jet) return complex_nan;
  if (is_left) jet = times_reflection(jet->mirrored(), s);
  const std::complex<double> value = as_result(k == 0   ? jet->value
                                               : k == 1 ? jet->first
                                                        : jet->second);
  return {value.real(), t == 0 ? t : t < 0 ? -value.imag() : value.imag()};
}

// Of zeta(s) - 1 / (s - 1) about 0, by the trapezoidal rule for Cauchy's integral over |s| = 2.
std::vector<double> taylor_series() {
  constexpr int nodes = 16;  // in the upper half
  std::vector<LongDouble> sums(taylor_terms);
  for (int j = 0; j < nodes; ++j) {
    const LongComplex s = half_turns(ratio<V>(j + 0.5, nodes)) * V(2.0);
    const bool is_left = s.re.value < least_unreflected;
    Jet<0, V> zeta = summed_zeta<0>(long_series(), is_left ? mirror_image(s) : twofold(s));
    if (is_left) zeta = times_reflection(zeta.mirrored(), s);
    LongComplex term = zeta.value - reciprocal(s - V(1.0));
    for (LongDouble& sum : sums) {
      sum += term.re.value / nodes;
      term = term / s;
    }
  }
  return as_doubles(sums);
}

}  // namespace

Table zeta_table() {
  static const std::vector<double> table = [] {
    std::vector<double> all = as_doubles({long_series(), taylor_coefficients});
    std::ranges::copy(taylor_series(), std::back_inserter(all));
    for (int n = 0; n < logarithm_count; ++n) {
      const LongTwofold log = twofold_log(LongTwofold(std::max(n, 1)));
      all.push_back(static_cast<double>(log.high.value));
      all.push_back(static_cast<double>((log - V(all.back())).high.value));
    }
    return all;
  }();
  return table_of(table);
}

std::complex<double> careful_zeta(const double* s) {
  return zeta_or_derivative<0>(s[0], s[1], 0);
}

std::complex<double> careful_zeta_derivative(const double* args) {
  return zeta_or_derivative<2>(args[1], args[2], derivative_order(V(args[0])));
}

}  // namespace ndfn::math::complex_gamma
