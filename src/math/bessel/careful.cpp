// J_n and Y_n in long double, at any whole order.
//
//   n well under x   Debye's expansion
//   otherwise        upward recurrence, from the highest order at which Debye's expansion holds,
//                    or from Boost's orders 0 and 1 when x is too small for it to hold at all
//   J_n with n > x   the Wronskian (DLMF 10.5.5), with J_(n+1) / J_n from a continued fraction
//
// Y overflows within 110 x^(1/3) steps of the recurrence's start, which bounds the time. Boost's
// own higher orders take n steps.
#include "math/bessel/careful.hpp"

#include <boost/math/special_functions/detail/bessel_j0.hpp>
#include <boost/math/special_functions/detail/bessel_j1.hpp>
#include <boost/math/special_functions/detail/bessel_y0.hpp>
#include <boost/math/special_functions/detail/bessel_y1.hpp>
#include <cmath>
#include <numbers>
#include <utility>

#include "math/bessel/debye.hpp"
#include "math/wide.hpp"

namespace ndfn::math::bessel {
namespace {

using Part = Wide (*)(const std::complex<Wide>&);

constexpr Wide overflow_for_certain = 1e400L;  // and J underflows where Y is this large
constexpr Wide recurrence_limit = 0x1p36L;     // in x; beyond it the steps would pass 10 ms

// A solution of the recurrence at two neighbouring orders.
struct Neighbours {
  Wide order;
  Wide value;
  Wide next;
};

Wide j_part(const std::complex<Wide>& hankel) {
  return hankel.real();
}

Wide y_part(const std::complex<Wide>& hankel) {
  return hankel.imag();
}

Neighbours starting_values(Part part, Wide x) {
  const Wide order = std::floor(debye_order_limit(x)) - 1;
  if (order >= 0) return {order, part(debye_hankel(order, x)), part(debye_hankel(order + 1, x))};
  namespace detail = boost::math::detail;
  if (part == j_part) return {0, detail::bessel_j0(x), detail::bessel_j1(x)};
  const boost::math::policies::policy<> policy;
  return {0, detail::bessel_y0(x, policy), detail::bessel_y1(x, policy)};
}

// In differences, which keep their accuracy at the turning point, where 2 k / x is close to 2.
Neighbours climb(Part part, Wide n, Wide x) {
  Neighbours at = starting_values(part, x);
  Wide difference = at.next - at.value;
  const Wide t = 2 / x;
  while (at.order < n) {
    if (at.next < -overflow_for_certain) return {n, -infinity, -infinity};
    at.order += 1;
    at.value = at.next;
    difference += (at.order - x) * t * at.value;
    at.next += difference;
  }
  return at;
}

// J_(n+1)(x) / J_n(x) - 1 for n > x, from DLMF 10.10.1.
Wide ratio_less_one(Wide n, Wide x) {
  Wide result = -1;
  for (Wide k = n + std::ceil(9 * std::cbrt(x)) + 20; k > n; k -= 1) {
    const Wide excess = 2 * (k - x) / x - result;
    result = -excess / (1 + excess);
  }
  return result;
}

// Whether J_n(x) is below, and |Y_n(x)| above, the range of double (DLMF 10.19.3).
bool beyond_range(Wide n, Wide x) {
  if (n <= x) return false;
  const Wide tanh_alpha = std::sqrt((n - x) * (n + x)) / n;
  return n * tanh_alpha * tanh_alpha * tanh_alpha / 3 > 900;  // a lower bound on the exponent
}

Wide positive_j(Wide n, Wide x) {
  if (x == 0) return n == 0 ? 1 : 0;
  if (std::isinf(x) || beyond_range(n, x)) return 0;
  if (n <= debye_order_limit(x) && n < x) return debye_hankel(n, x).real();
  if (x > recurrence_limit) return not_a_number;
  if (n <= x || n == 1) return climb(j_part, n, x).value;
  const Neighbours y = climb(y_part, n, x);
  if (std::isinf(y.value)) return 0;
  return 2 / (std::numbers::pi_v<Wide> * x) / (ratio_less_one(n, x) * y.value + (y.value - y.next));
}

bool is_order(double n) {
  return n >= 0 && std::isfinite(n) && n == std::floor(n);
}

}  // namespace

// Downward, from the top order and its ratio to the next, since upward is unstable for n > x.
void careful_j_orders(Wide x, std::span<Wide> values) {
  const auto top = static_cast<Wide>(values.size() - 1);
  Wide value = positive_j(top, x);
  Wide above = top > x ? value * (1 + ratio_less_one(top, x)) : positive_j(top + 1, x);
  for (std::size_t n = values.size(); n-- > 0;) {
    values[n] = value;
    above = std::exchange(value, 2 * static_cast<Wide>(n) / x * value - above);
  }
}

void careful_y_orders(Wide x, std::span<Wide> values) {
  Neighbours at = climb(y_part, 0, x);
  for (Wide& value : values) {
    value = at.value;
    at = {at.order + 1, at.next, 2 * (at.order + 1) / x * at.next - at.value};
  }
}

double careful_jn(double n, double x) {
  if (!is_order(n) || std::isnan(x)) return not_a_number;
  const auto value = static_cast<double>(positive_j(n, std::fabs(x)));
  return std::signbit(x) && std::fmod(n, 2) == 1 ? -value : value;
}

double careful_yn(double n, double x) {
  if (!is_order(n) || !(x >= 0)) return not_a_number;
  if (x == 0 || beyond_range(n, x)) return -infinity;
  if (std::isinf(x)) return 0;
  if (n <= debye_order_limit(x) && n < x) return static_cast<double>(debye_hankel(n, x).imag());
  if (x > recurrence_limit) return not_a_number;
  return static_cast<double>(climb(y_part, n, x).value);
}

}  // namespace ndfn::math::bessel
