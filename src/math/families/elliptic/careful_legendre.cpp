// Legendre's integrals in long double.
//
//   complete     the arithmetic-geometric mean (DLMF 19.8.5 and 19.8.6)
//   incomplete   whole half turns (19.2.10), and R_F and R_D for the rest (19.25.5 and 19.25.9)
//
// E is a difference in both, which cancels by no more than the logarithm of 1 - m.
#include "math/families/elliptic/careful_legendre.hpp"

#include "math/families/elliptic/careful.hpp"
#include "math/families/elliptic/careful_angle.hpp"
#include "math/families/elliptic/careful_duplication.hpp"

namespace ndfn::math::elliptic {
namespace {

struct Complete {
  LongDouble first;
  LongDouble second;
};

// With c_n = (a_(n-1) - b_(n-1)) / 2, K = pi / (2 a_inf) and E / K = 1 - sum 2^(n-1) c_n^2. The
// mean is right to the square of c.
Complete complete(LongDouble p) {
  if (!(p >= 0)) return {not_a_number, not_a_number};
  if (p == 0) return {infinity, 1};
  if (std::isinf(p)) return {0, infinity};
  LongDouble a = 1;
  LongDouble b = std::sqrt(p);
  LongDouble ratio = (1 + p) / 2;
  for (LongDouble weight = 1;; weight *= 2) {
    const LongDouble c = (a - b) / 2;
    const LongDouble mean = (a + b) / 2;
    ratio -= weight * c * c;
    if (std::fabs(c) < 0x1p-32L * mean) return {pi_l / 2 / mean, pi_l / 2 / mean * ratio};
    b = std::sqrt(a * b);
    a = mean;
  }
}

HalfTurns half_turns_of(LongDouble phi) {
  if (std::fabs(phi) > 1024) return in_half_turns(phi, std::sin(phi), std::cos(phi));
  const auto [sine, cosine] = sine_and_cosine(reduce_moderate(phi));
  return in_half_turns(phi, sine, cosine);
}

// 1 - m sin(phi)^2 where it cancels, at the edge of the domain for m > 1.
LongDouble square_at_edge(double phi, double m) {
  const quad::Real angle = phi;
  if (phi > 0x1p-20) {
    const quad::Real sine = quad::sin(angle);
    const quad::Real cosine = quad::cos(angle);
    return leading(cosine * cosine - (quad::Real{m} - 1) * sine * sine);
  }
  // m phi^2 may be exactly 1, so it is taken in two exact products.
  const quad::Real square = angle * angle;
  const quad::Real product = m * angle;
  const quad::Real high = static_cast<double>(product);
  return leading(1 - high * angle - (product - high) * angle +
                 m * square * square * (1 - square * (2 - square / 7) / 15) / 3);
}

// The upper end of an integral, for phi > 0.
struct Endpoint {
  HalfTurns phi;
  LongDouble delta;  // sqrt(1 - m sin(phi)^2), or NaN if that is not real all the way from 0
  LongDouble m;
  LongDouble p;

  Endpoint(double angle, double parameter)
      : phi(half_turns_of(angle)), delta(not_a_number), m(parameter), p(1 - m) {
    if (p < 0 && phi.count != 0) return;
    const LongDouble cosine_square = phi.cosine * phi.cosine;
    const LongDouble square = cosine_square + p * phi.sine * phi.sine;
    const bool cancels = std::fabs(square) < 0x1p-16L * cosine_square;
    delta = std::sqrt(cancels ? square_at_edge(angle, parameter) : square);
  }
};

// Each has a method for a finite endpoint, and its limits at phi = 0, phi = inf and m = -inf.
struct Limits {
  double at_zero;
  double at_infinite_phi;
  double at_infinite_m;
};

template <class Method>
double at_endpoint(double phi, double m, Limits limits, const Method& method) {
  if (std::isnan(phi) || std::isnan(m)) return not_a_number;
  if (phi == 0) return limits.at_zero;
  if (std::isinf(m) || std::isinf(phi)) {
    if (m > 1) return not_a_number;
    if (std::isfinite(m)) return limits.at_infinite_phi;
    return std::isfinite(phi) || limits.at_infinite_m == limits.at_infinite_phi
               ? limits.at_infinite_m
               : not_a_number;
  }
  const Endpoint end(std::fabs(phi), m);
  return std::isnan(end.delta) ? not_a_number : static_cast<double>(method(end));
}

template <class Method>
double odd_in_phi(double phi, double m, Limits limits, const Method& method) {
  return std::copysign(1.0, phi) * at_endpoint(phi, m, limits, method);
}

// The integral of sin^2 / delta over the rest of phi is this times the sine's cube, over 3.
FirstAndSecond<LongDouble> symmetric_forms(const Endpoint& end) {
  return duplicate<true, LongDouble>(end.phi.cosine * end.phi.cosine, end.delta * end.delta, 1);
}

LongDouble cube(LongDouble a) {
  return a * a * a;
}

}  // namespace

LongDouble complete_first(LongDouble p) {
  return complete(p).first;
}

LongDouble complete_second(LongDouble p) {
  return complete(p).second;
}

LongDouble complete_first_derivative(LongDouble p) {
  return -rd<LongDouble>(0, 1, p) / 6;
}

LongDouble complete_second_derivative(LongDouble p) {
  return rd<LongDouble>(0, p, 1) / 6;
}

LongDouble first_kind_m_derivative(const HalfTurns& phi, LongDouble delta, LongDouble p) {
  if (delta == 0 || (p == 0 && phi.count != 0)) return infinity;
  const LongDouble rest =
      cube(phi.sine) * rd<LongDouble>(phi.cosine * phi.cosine, 1, delta * delta) / 6;
  return phi.count == 0 ? rest : rest + phi.count * rd<LongDouble>(0, 1, p) / 3;
}

double careful_ellipk(double m) {
  return static_cast<double>(complete_first(1 - LongDouble{m}));
}

double careful_ellipkm1(double p) {
  return static_cast<double>(complete_first(p));
}

double careful_ellipe(double m) {
  return static_cast<double>(complete_second(1 - LongDouble{m}));
}

double careful_ellipkm1_derivative(double p) {
  return careful_rf_derivative(p, 0, 1);
}

double careful_ellipem1_derivative(double p) {
  return -careful_rf_derivative(1, 0, p);
}

double careful_ellipkinc(double phi, double m) {
  return odd_in_phi(phi, m, {0, infinity, 0}, [](const Endpoint& end) {
    const auto [count, sine, cosine] = end.phi;
    const LongDouble rest = sine * rf<LongDouble>(cosine * cosine, end.delta * end.delta, 1);
    return count == 0 ? rest : rest + 2 * count * complete_first(end.p);
  });
}

double careful_ellipkinc_derivative(double phi, double m) {
  return at_endpoint(phi, m, {1, m == 0 ? 1 : not_a_number, 0},
                     [](const Endpoint& end) { return 1 / end.delta; });
}

double careful_ellipkinc_m_derivative(double phi, double m) {
  return odd_in_phi(phi, m, {0, infinity, 0}, [](const Endpoint& end) {
    return first_kind_m_derivative(end.phi, end.delta, end.p);
  });
}

double careful_ellipeinc(double phi, double m) {
  return odd_in_phi(phi, m, {0, infinity, infinity}, [](const Endpoint& end) {
    const auto [first, second] = symmetric_forms(end);
    const LongDouble rest = end.phi.sine * first - end.m * cube(end.phi.sine) * second / 3;
    return end.phi.count == 0 ? rest : rest + 2 * end.phi.count * complete_second(end.p);
  });
}

double careful_ellipeinc_derivative(double phi, double m) {
  return at_endpoint(phi, m, {1, m == 0 ? 1 : not_a_number, infinity},
                     [](const Endpoint& end) { return end.delta; });
}

double careful_ellipeinc_m_derivative(double phi, double m) {
  return -odd_in_phi(phi, m, {0, infinity, 0}, [](const Endpoint& end) -> LongDouble {
    const LongDouble rest = cube(end.phi.sine) * symmetric_forms(end).rd / 6;
    if (end.phi.count == 0) return rest;
    return end.p == 0 ? infinity : rest + end.phi.count * rd<LongDouble>(0, end.p, 1) / 3;
  });
}

}  // namespace ndfn::math::elliptic
