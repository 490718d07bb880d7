// Each function is within about 2^-43 of its own size, beside its zeros and at any u.
//
//   m < 1   the arithmetic-geometric mean leads to a sine and cosine, and the descending Landen
//           transformation (DLMF 22.7.1 to 22.7.3) leads back, in a form with no differences
//   m = 1   tanh and sech
//   m > 1   the same at u sqrt(m) and 1 / m (22.17.2 to 22.17.4)
//
// The phase is u times the mean. Where it is large or beside a right angle, it takes more bits.
// Derivatives in m follow from that of F, whose inverse is the amplitude.
#include <array>

#include "math/families/elliptic/careful.hpp"
#include "math/families/elliptic/careful_angle.hpp"
#include "math/families/elliptic/careful_legendre.hpp"

namespace ndfn::math::elliptic {
namespace {

constexpr std::size_t most_means = 16;    // 13 serve for any m
constexpr LongDouble saturated_u = 2000;  // at m = 1, where sech has underflowed

struct Triple {
  LongDouble sn;
  LongDouble cn;
  LongDouble dn;
};

constexpr Triple undefined{not_a_number, not_a_number, not_a_number};

// u AGM(1, sqrt(1 - m)), or for m > 1 u AGM(sqrt(m), sqrt(m - 1)), which is about `size`.
RightAngles precise_phase(double u, double m, LongDouble size) {
  const auto root = [limbs = limbs_for_angle(size)](const BigFloat& a) {
    return sqrt(rounded_to(a, limbs));
  };
  const BigFloat one = 1;
  return in_right_angles((m > 1 ? agm(root(m), root(m - one)) : agm(one, root(one - m))) * u);
}

// The functions at a parameter of at most 1: at (u, m), or for m > 1 at (u sqrt(m), 1 / m).
struct Reduced {
  Triple value;
  LongDouble phase;

  HalfTurns amplitude() const { return in_half_turns(phase, value.sn, value.cn); }
};

Reduced reduced_at(double u, double m) {
  if (m == 1) {
    const LongDouble bounded = std::copysign(std::fmin(std::fabs(u), saturated_u), u);
    const LongDouble secant = 1 / std::cosh(bounded);
    return {{std::tanh(bounded), secant, secant}, std::copysign(1.0L, bounded)};
  }
  std::array<LongDouble, most_means> a;
  std::array<LongDouble, most_means> b;
  a[0] = m > 1 ? std::sqrt(LongDouble{m}) : 1;
  b[0] = std::sqrt(std::fabs(1 - LongDouble{m}));
  std::size_t n = 0;
  for (;; ++n) {
    a[n + 1] = (a[n] + b[n]) / 2;
    // The next mean is right to the square of this difference.
    if (std::fabs(a[n] - b[n]) < 0x1p-32L * a[n]) break;
    b[n + 1] = std::sqrt(a[n] * b[n]);
  }

  const LongDouble phase = u * a[n + 1];
  const bool is_moderate = std::fabs(u) * a[1] < 0x1p17L;
  RightAngles angle = is_moderate ? reduce_moderate(phase) : RightAngles{0, 0};
  // The phase is right to about 2^-61 of itself, and the rest must keep 43 bits.
  if (std::fabs(angle.rest) < 0x1p-18L * std::fabs(phase)) angle = precise_phase(u, m, phase);

  const auto [sine, cosine] = sine_and_cosine(angle);
  Triple at{sine, cosine, 1};
  for (std::size_t i = n + 1; i-- > 0;) {
    const LongDouble shared = a[i + 1] * at.cn * at.cn;
    const LongDouble square = at.sn * at.sn;
    const LongDouble inverse = 1 / (shared + a[i] * square);
    at = {a[i] * at.sn * inverse, a[i + 1] * at.cn * at.dn * inverse,
          (shared + b[i] * square) * inverse};
  }
  return {at, phase};
}

bool is_defined(double u, double m) {
  return std::isfinite(m) && (std::isfinite(u) || (m == 1 && !std::isnan(u)));
}

Triple from_reciprocal(const Triple& at, LongDouble m) {
  return {at.sn / std::sqrt(m), at.dn, at.cn};
}

Triple jacobi(double u, double m) {
  if (u == 0 && !std::isnan(m)) return {u, 1, 1};
  if (!is_defined(u, m)) return undefined;
  const Triple at = reduced_at(u, m).value;
  return m > 1 ? from_reciprocal(at, m) : at;
}

Triple derivatives_from(const Triple& at, const HalfTurns& amplitude, LongDouble m, LongDouble p) {
  const LongDouble derivative = first_kind_m_derivative(amplitude, at.dn, p);
  return {-at.cn * at.dn * derivative, at.sn * at.dn * derivative,
          at.sn * (m * at.cn * derivative - at.sn / (2 * at.dn))};
}

Triple jacobi_m_derivatives(double u, double parameter) {
  if (u == 0 && !std::isnan(parameter)) return {0, 0, 0};
  if (!is_defined(u, parameter)) return undefined;
  const LongDouble m = parameter;
  const Reduced reduced = reduced_at(u, parameter);
  const Triple& at = reduced.value;
  const HalfTurns amplitude = reduced.amplitude();
  if (m <= 1) return derivatives_from(at, amplitude, m, 1 - m);

  const Triple inner = derivatives_from(at, amplitude, 1 / m, (m - 1) / m);
  const LongDouble root = std::sqrt(m);
  const LongDouble argument_derivative = u / (2 * root);
  const LongDouble dn_derivative = -at.sn * at.dn * argument_derivative - inner.cn / (m * m);
  if (amplitude.count != 0) {
    return {(at.cn * at.dn * argument_derivative - inner.sn / (m * m) - at.sn / (2 * m)) / root,
            -at.sn * at.cn * argument_derivative / m - inner.dn / (m * m), dn_derivative};
  }
  // Those two cancel at small u, but up to the first zero of dn the amplitude still inverts F.
  const Triple outer = from_reciprocal(at, m);
  const Triple direct = derivatives_from(outer, {0, outer.sn, outer.cn}, m, 1 - m);
  return {direct.sn, direct.cn, dn_derivative};
}

}  // namespace

double careful_sn(double u, double m) {
  return static_cast<double>(jacobi(u, m).sn);
}

double careful_cn(double u, double m) {
  return static_cast<double>(jacobi(u, m).cn);
}

double careful_dn(double u, double m) {
  return static_cast<double>(jacobi(u, m).dn);
}

double careful_sn_m_derivative(double u, double m) {
  return static_cast<double>(jacobi_m_derivatives(u, m).sn);
}

double careful_cn_m_derivative(double u, double m) {
  return static_cast<double>(jacobi_m_derivatives(u, m).cn);
}

// The derivative in u is -m sn cn.
double careful_dn_mixed_derivative(double u, double m) {
  const Triple at = jacobi(u, m);
  const Triple by_m = jacobi_m_derivatives(u, m);
  return static_cast<double>(-at.sn * at.cn - m * (by_m.sn * at.cn + at.sn * by_m.cn));
}

double careful_dn_m_derivative(double u, double m) {
  return static_cast<double>(jacobi_m_derivatives(u, m).dn);
}

}  // namespace ndfn::math::elliptic
