#include "math/families/gamma/careful_quotient.hpp"

#include <algorithm>
#include <array>

#include "math/families/gamma/careful_methods.hpp"
#include "math/precise/scaled.hpp"

namespace ndfn::math::gamma {
namespace {

// These two start from the lesser of x and y = x + m, which the greater could not give back.
LongDouble log_ratio_between(LongDouble x, LongDouble y, LongDouble m) {
  return m >= 0 ? log_gamma_ratio(x, m) : -log_gamma_ratio(y, -m);
}

LongDouble digamma_between(LongDouble x, LongDouble y, LongDouble m) {
  return m >= 0 ? digamma_difference(x, m) : -digamma_difference(y, -m);
}

// With the factor sin(pi p) / sin(pi q), by l'Hopital's rule where both are 0.
Factors with_sines(LongDouble log, const Sum& p, const Sum& q) {
  const Factors plain{log, p.sine(), q.sine()};
  return plain.numerator == 0 && plain.denominator == 0 ? Factors{log, p.cosine(), q.cosine()}
                                                        : plain;
}

}  // namespace

Sum::Sum(LongDouble p, LongDouble q, int shift) : p_(p), q_(q), shift_(shift) {
  const LongDouble high = p + q;
  const LongDouble from_q = high - p;
  value_ = (high + shift) + ((p - (high - from_q)) + (q - from_q));
}

// It is exact wherever it is near a whole number.
LongDouble Sum::fraction() const {
  return (p_ - std::rint(p_)) + (q_ - std::rint(q_));
}

LongDouble Sum::parity() const {
  return (is_odd(std::rint(p_)) != is_odd(std::rint(q_))) != (shift_ % 2 != 0) ? -1 : 1;
}

LongDouble Sum::sine() const {
  return differentiated_ ? pi_l * cosine() : parity() * sin_pi(fraction());
}

LongDouble Sum::cosine() const {
  return parity() * cos_pi(fraction());
}

LongDouble Sum::complement_with(const Sum& other) const {
  std::array<LongDouble, 5> parts{p_, q_, other.p_, other.q_,
                                  LongDouble(shift_ + other.shift_ - 1)};
  std::sort(parts.begin(), parts.end(),
            [](LongDouble a, LongDouble b) { return std::fabs(a) > std::fabs(b); });
  LongDouble complement = 0;
  for (const LongDouble part : parts) complement -= part;
  return complement;
}

Sum Sum::differentiated() const {
  Sum copy = *this;
  copy.differentiated_ = true;
  return copy;
}

LongDouble Factors::times(LongDouble factor) const {
  if (denominator == 0) return not_a_number;
  return unscaled(ExpScaled<LongDouble>{factor * numerator / denominator, log});
}

Factors rising_factors(const Sum& x, const Sum& y, LongDouble m) {
  const LongDouble from = x.value();
  const LongDouble to = y.value();
  if (from > 0 && to > 0) return {log_ratio_between(from, to, m)};
  if (from > 0) return {-log_gamma(from) - log_gamma(1 - to), pi_l, y.sine()};
  if (to > 0) return {log_gamma(to) + log_gamma(1 - from), x.sine(), pi_l};
  return with_sines(log_ratio_between(1 - to, 1 - from, m), x, y);
}

Factors beta_factors(const Sum& a, const Sum& b, const Sum& sum) {
  const LongDouble low = a.value();
  const LongDouble high = b.value();
  if (low > high) return beta_factors(b, a, sum);
  if (low > 0) return {log_beta(low, high)};
  if (sum.value() > 0) return {-log_beta(1 - low, sum.value()), pi_l, high * a.sine()};
  if (high > 0) return with_sines(log_beta(high, 1 - sum.value()), sum, a);
  return {-log_beta(1 - low, 1 - high), pi_l * sum.sine(), (1 - sum.value()) * a.sine() * b.sine()};
}

LongDouble binom_times(double n, const Sum& chosen, const Sum& others, LongDouble factor) {
  const Factors beta = beta_factors(chosen, others, Sum(n, 0, 2));
  return Factors{-beta.log, beta.denominator, beta.numerator * (LongDouble{n} + 1)}.times(factor);
}

LongDouble digamma_difference(const Sum& x, const Sum& y, const Sum& m) {
  const LongDouble from = x.value();
  const LongDouble to = y.value();
  if (from > 0 && to > 0) return digamma_between(from, to, m.value());
  if (to > 0.5L) return -digamma_difference(y, x, Sum(-m.value()));
  if (from > 0.5L) {
    if (y.is_pole()) return not_a_number;
    return digamma_between(from, 1 - to, x.complement_with(y)) - pi_l * y.cosine() / y.sine();
  }
  const LongDouble reflected = -digamma_between(1 - to, 1 - from, m.value());
  if (m.sine() == 0) return reflected;
  const LongDouble sines = x.sine() * y.sine();
  return sines == 0 ? not_a_number : reflected + pi_l * m.sine() / sines;
}

LongDouble digamma_at(const Sum& x) {
  if (x.value() > 0) return digamma(x.value());
  return x.is_pole() ? not_a_number : digamma(1 - x.value()) - pi_l * x.cosine() / x.sine();
}

}  // namespace ndfn::math::gamma
