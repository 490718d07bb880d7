// The methods of the careful path, with s = hypot(v, x).
//
//   s >= 32             Debye's expansions (DLMF 10.41.3 and 10.41.4)
//   I with v > -1       the power series (DLMF 10.25.2)
//   I at other orders   reflection (DLMF 10.27.2)
//   K with x < 3/2      Temme's series (J. Comput. Phys. 19, 1975), then recurrence in the order
//   K with x >= 3/2     Temme's backward recurrence for U (DLMF 10.39.6), then the same
#include "math/families/modified_bessel/careful_methods.hpp"

#include "math/families/bessel/debye_polynomials.hpp"
#include "math/families/bessel/temme.hpp"
#include "math/families/gamma/careful_methods.hpp"
#include "math/families/modified_bessel/careful_precise.hpp"

namespace ndfn::math::modified_bessel {
namespace {

using std::exp;
using std::log;
using std::log1p;
using std::sqrt;

constexpr LongDouble temme_limit_l = 1.5L;
constexpr int most_series_terms = 100;

// The same derivative, with a better value.
LongDouble revalued(LongDouble /*old*/, LongDouble value) {
  return value;
}

LongDual revalued(LongDual old, LongDouble value) {
  return {value, old.derivative};
}

template <class T>
T debye_sum(T p_squared, T step) {
  T sum = 0;
  T power = step;
  for (std::size_t k = 1; k < bessel::debye_terms; ++k, power *= step) {
    // U_k(p) / p^k is largest at p = 0.
    if (k > 2 && is_negligible(bessel::debye_polynomials[k][0] * value_of(power), 0.25L)) break;
    sum += bessel::debye_polynomial(k, p_squared) * power;
  }
  return sum;
}

// The function times e^(shift x), for v >= 0. The exponent of I is s - v log((v + s) / x), and that
// of K is its negative.
template <class T>
ExpScaled<T> by_debye(Kind kind, T v, T x, int shift) {
  const LongDouble sign = kind == Kind::i ? 1 : -1;
  const T s = sqrt(v * v + x * x);
  const T s_less_x = v * v / (s + x);
  T exponent = sign * (s_less_x - v * log1p((v + s_less_x) / x)) + (sign + shift) * x;
  const LongDouble radius = value_of(s);
  // The terms cancel where x / v is near Laplace's limit, and 64 bits no longer cover the loss.
  if (const LongDouble size = std::fabs(value_of(exponent));
      radius > 0x1p16L && sign + shift != 0 && size < 1000 + radius * 0x1p-16L) {
    const LongDouble better = precise_exponent(kind, value_of(v), value_of(x), shift);
    const bool is_lost = radius > 0x1p70L && std::fabs(better) < radius * 0x1p-60L;
    exponent = revalued(exponent, is_lost ? not_a_number : better);
  }
  const T sum = 1 + debye_sum<T>(v * v / (s * s), sign / s);
  return {sum / sqrt(s * (kind == Kind::i ? 2 * pi_l : 2 / pi_l)), exponent};
}

template <class T>
ExpScaled<T> by_power_series(Form form, T v, T x) {
  const T z = x * x / 4;
  T term = 1;
  T excess = 0;
  for (int k = 1; k < most_series_terms; ++k) {
    term *= z / (k * (v + k));
    excess += term;
    if (is_negligible(term, excess)) break;
  }
  const T exponent = v * log(x / 2) - gamma::log_gamma_1p(v);
  if (form == Form::logarithm) return {1, exponent + log1p(excess)};
  return {1 + excess, form == Form::scaled ? exponent - x : exponent};
}

// sinh(t) / t.
template <class T>
T sinh_ratio(T t, T exp_t) {
  if (std::fabs(value_of(t)) > 0.5L) return (exp_t - 1 / exp_t) / (2 * t);
  T sum = 1;
  for (int k = 16; k > 0; k -= 2) sum = 1 + sum * (t * t / (k * (k + 1)));
  return sum;
}

// K_mu = sum c_k f_k and (x / 2) K_(mu + 1) = sum c_k (p_k - k f_k), for |mu| <= 1/2. With
// c_k = (x^2 / 4)^k / k!, L = log(2 / x) and sigma = mu L,
//
//   p_0 = e^sigma Gamma(1 + mu) / 2      p_k = p_(k-1) / (k - mu)
//   q_0 = e^-sigma Gamma(1 - mu) / 2     q_k = q_(k-1) / (k + mu)
//   f_0 = Gamma(1 + mu) Gamma(1 - mu) (Gamma_1 cosh(sigma) + Gamma_2 L sinh(sigma) / sigma)
//   f_k = (k f_(k-1) + p_(k-1) + q_(k-1)) / (k^2 - mu^2)
//
// The variables hold f, p and q times c.
template <class T>
Pair<T> temme_series(T mu, T x) {
  const T logarithm = -log(x / 2);
  const T exp_sigma = exp(mu * logarithm);
  const auto [gamma_1, gamma_2] = bessel::temme_gammas(mu);
  const T gamma_plus = 1 / (gamma_2 - mu * gamma_1);
  const T gamma_minus = 1 / (gamma_2 + mu * gamma_1);
  T f = gamma_plus * gamma_minus *
        (gamma_1 * (exp_sigma + 1 / exp_sigma) / 2 +
         gamma_2 * logarithm * sinh_ratio(mu * logarithm, exp_sigma));
  T p = exp_sigma * gamma_plus / 2;
  T q = gamma_minus / (2 * exp_sigma);
  Pair<T> sums{f, p};
  for (int k = 1; k < most_series_terms; ++k) {
    const T step = x * x / (4 * k * (k * k - mu * mu));
    f = (k * f + p + q) * step;
    p *= (k + mu) * step;
    q *= (k - mu) * step;
    sums = {sums.first + f, sums.second + (p - k * f)};
    if (is_negligible(f, sums.first) && is_negligible(p - k * f, sums.second)) break;
  }
  return sums;
}

// The same pair times e^x. Here u_k is U(mu + 1/2 + k, 2 mu + 1, 2 x), up to a common factor, and
//
//   u_(k-1) = 2 (k + x) u_k - ((k + 1/2)^2 - mu^2) u_(k+1)
template <class T>
Pair<T> temme_recurrence(T mu, T x) {
  T u = 1;
  T weighted_next = 0;  // ((k + 1/2)^2 - mu^2) u_(k + 1)
  T sum = 1;
  for (int k = static_cast<int>(245 / value_of(x)) + 12; k > 0; --k) {
    const T weight = (k - 0.5L) * (k - 0.5L) - mu * mu;
    const T previous = 2 * (k + x) * u - weighted_next;
    weighted_next = weight * u;
    u = previous;
    sum = u + weight / k * sum;
  }
  const T scale = sqrt(pi_l / (2 * x)) / sum;
  return {u * scale, ((mu + 0.5L + x) * u - weighted_next) * scale / 2};
}

// DLMF 10.29.1 on (x / 2)^n K_(mu + n), which cannot overflow.
template <class T>
ExpScaled<T> by_temme(T v, T x, int shift) {
  const auto steps = static_cast<int>(value_of(v) + 0.5L);
  const T mu = v - steps;
  const bool is_small = value_of(x) < temme_limit_l;
  Pair<T> pair = is_small ? temme_series(mu, x) : temme_recurrence(mu, x);
  const T exponent = (is_small ? shift : shift - 1) * x;
  if (steps == 0) return {pair.first, exponent};
  if (steps == 1) return {pair.second / (x / 2), exponent};
  for (int k = 1; k < steps; ++k) {
    pair = {pair.second, (mu + k) * pair.second + x * x / 4 * pair.first};
  }
  return {pair.second, exponent - steps * log(x / 2)};
}

template <class T>
bool suits_debye(T v, T x) {
  return value_of(v * v + x * x) >= debye_radius * debye_radius;
}

template <class T>
ExpScaled<T> shifted_k(T v, T x, int shift) {
  return suits_debye(v, x) ? by_debye(Kind::k, v, x, shift) : by_temme(v, x, shift);
}

template <class T>
ExpScaled<T> unreflected_i(Form form, T v, T x) {
  if (suits_debye(v, x)) return by_debye(Kind::i, v, x, form == Form::scaled ? -1 : 0);
  return by_power_series(form, v, x);
}

}  // namespace

LongDouble log_debye_sum(Kind kind, LongDouble v, LongDouble s) {
  return log1p(debye_sum<LongDouble>(v * v / (s * s), (kind == Kind::i ? 1 : -1) / s));
}

template <class T>
ExpScaled<T> reflected(Form form, T v, T x, LongDouble sine_weight) {
  const ExpScaled<T> regular = unreflected_i(form, v, x);
  const T weight = sine_weight / pi_l * sin_pi(v);
  if (is_zero(weight)) return regular;
  const int shift = form == Form::scaled ? -1 : 0;
  const ExpScaled<T> singular = shifted_k(v, x, shift);
  const T difference = singular.exponent - regular.exponent;
  const bool k_leads = value_of(difference) > 0;
  const T exponent = k_leads ? singular.exponent : regular.exponent;
  const T first = k_leads ? regular.factor * exp(-difference) : regular.factor;
  const T sum = first + weight * (k_leads ? singular.factor : singular.factor * exp(difference));

  // Each term is right to about (v + 100) 2^-62, and the sum must keep 44 bits.
  const LongDouble least_factor = std::fmin(0.5L, (value_of(v) + 100) * 0x1p-18L);
  if (!(std::fabs(value_of(sum)) < least_factor * value_of(first))) return {sum, exponent};
  const LongDouble factor = precise_reflection_factor(value_of(v), value_of(x), sine_weight);
  return {revalued(sum, value_of(first) * factor), exponent};
}

template <class T>
ExpScaled<T> scaled_value(Kind kind, Form form, T v, T x) {
  const LongDouble order = value_of(v);
  if (kind == Kind::k) return shifted_k(order < 0 ? -v : v, x, form == Form::scaled ? 1 : 0);
  // Towards -1, the derivatives of two factors of the power series cancel.
  if (order >= 0 || (order > -0.5L && !suits_debye(v, x))) return unreflected_i(form, v, x);
  return reflected(form, -v, x, 2);
}

template ExpScaled<LongDouble> reflected(Form, LongDouble, LongDouble, LongDouble);
template ExpScaled<LongDual> reflected(Form, LongDual, LongDual, LongDouble);
template ExpScaled<LongDouble> scaled_value(Kind, Form, LongDouble, LongDouble);
template ExpScaled<LongDual> scaled_value(Kind, Form, LongDual, LongDual);

}  // namespace ndfn::math::modified_bessel
