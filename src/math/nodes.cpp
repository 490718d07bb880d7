#include "math/nodes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "math/function.hpp"

namespace ndfn::math {
namespace {

double bessel_j(double order, double x) {
  static const CarefulPath jv = find_function("jv")->careful;
  return jv(std::array{order, x}.data());
}

// Newton's method, kept within a bracket in which J changes sign. `at_low` has its sign at `low`.
double zero_between(double order, double low, double high, double at_low) {
  double x = (low + high) / 2;
  for (int step = 0; step < 100; ++step) {
    const double value = bessel_j(order, x);
    const double derivative = order / x * value - bessel_j(order + 1, x);  // DLMF 10.6.2
    const double next = x - value / derivative;
    if (std::fabs(next - x) <= 1e-10) return next;
    ((value > 0) == (at_low > 0) ? low : high) = x;
    x = next > low && next < high ? next : (low + high) / 2;
  }
  return x;
}

struct LegendreValue {
  long double value;
  long double scaled_derivative;  // (1 - x^2) P'(x)
};

// P_n at x = 1 - u, by the recurrence (DLMF 18.9.1) for the differences P_k - P_(k - 1), which
// keeps its digits beside x = 1.
LegendreValue legendre_at(std::size_t n, long double u) {
  long double value = 1;
  long double difference = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const auto k = static_cast<long double>(static_cast<std::int64_t>(i));
    difference = (k * difference - (2 * k + 1) * u * value) * (1 / (k + 1));
    value += difference;
  }
  return {value, static_cast<long double>(n) * (u * value - difference)};
}

}  // namespace

// No zero lies under the order, and any two are over 3 apart (DLMF 10.21(i), 10.21.3), so steps of
// 1.5 pass none.
std::vector<double> bessel_zeros(double order, std::size_t count) {
  constexpr double step = 1.5;
  std::vector<double> zeros;
  for (double low = std::max(order, 1.0); zeros.size() < count; low = zeros.back() + step) {
    const double at_low = bessel_j(order, low);
    while ((bessel_j(order, low + step) > 0) == (at_low > 0)) low += step;
    zeros.push_back(zero_between(order, low, low + step, at_low));
  }
  return zeros;
}

// Newton's method from Tricomi's estimate, cos(theta) (1 - 1/(8 n^2)).
std::vector<double> legendre_rule(std::size_t count) {
  std::vector<double> rule(2 * count);
  const auto n = static_cast<long double>(count);
  for (std::size_t i = 0; 2 * i < count; ++i) {
    const long double theta = std::numbers::pi_v<long double> * (i + 0.75L) / (n + 0.5L);
    const long double half_sine = std::sin(theta / 2);
    long double u = 2 * half_sine * half_sine + std::cos(theta) / (8 * n * n);
    LegendreValue at{};
    for (int step = 0; step < 10; ++step) {
      at = legendre_at(count, u);
      const long double change = at.value * u * (2 - u) / at.scaled_derivative;
      u += change;
      // The derivative of (1 - x^2) P' is 0 at a node, so it needs no further step either.
      if (std::fabs(change) * n < 1e-10L * std::sqrt(u)) break;
    }
    const double node = 2 * i + 1 == count ? 0 : static_cast<double>(1 - u);
    rule[i] = -node;
    rule[count - 1 - i] = node;
    rule[count + i] = rule[2 * count - 1 - i] =
        static_cast<double>(2 * u * (2 - u) / (at.scaled_derivative * at.scaled_derivative));
  }
  return rule;
}

}  // namespace ndfn::math
