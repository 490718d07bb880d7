// The domains, poles and limits around the methods of careful_methods.hpp.
#include "math/families/zeta/careful.hpp"

#include "math/families/gamma/careful_methods.hpp"
#include "math/families/zeta/careful_methods.hpp"

namespace ndfn::math::zeta {
namespace {

bool has_real_terms(double s, double q) {
  return s >= 1 && (q >= 0 || (is_whole(s) && std::isfinite(q)));
}

// For s > 1, where the terms are real.
LongDouble any_hurwitz(LongDouble s, double q, bool s_is_odd) {
  if (gamma::is_pole(q)) return at_pole(q, s_is_odd);
  if (std::isinf(s) || std::isinf(q)) return std::pow(q, -static_cast<double>(s));
  const auto [base, sum] = scaled_hurwitz(s, q, s_is_odd);
  return sum * inverse_power(base, s);
}

}  // namespace

double careful_zeta(double s) {
  return static_cast<double>(riemann_zeta(s));
}

double careful_zeta_derivative(double s) {
  return static_cast<double>(riemann_zeta_derivative(s));
}

double careful_hurwitz_zeta(double s, double q) {
  if (!has_real_terms(s, q)) return not_a_number;
  return s == 1 ? infinity : static_cast<double>(any_hurwitz(s, q, is_odd(s)));
}

double careful_hurwitz_zeta_derivative(double s, double q) {
  if (!(s >= 1 && q >= 0)) return not_a_number;
  if (q == 0) return infinity;
  if (s == 1) return -infinity;
  if (std::isinf(s) || std::isinf(q)) return q < 1 ? infinity : 0;
  return static_cast<double>(hurwitz_order_derivative(s, q));
}

// DLMF 25.11.17.
double careful_hurwitz_zeta_q_derivative(double s, double q) {
  if (!has_real_terms(s, q) || (s > 1 && q < 0 && is_whole(q) && is_odd(s))) return not_a_number;
  const LongDouble next = any_hurwitz(LongDouble{s} + 1, q, is_whole(s) && !is_odd(s));
  return next == 0 ? 0 : static_cast<double>(-s * next);
}

}  // namespace ndfn::math::zeta
