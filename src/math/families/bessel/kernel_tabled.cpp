// Builds the tables of kernel_tabled.hpp on first use, in about a millisecond each.
//
// At an interval's centre the careful path gives the value and the derivative. Bessel's equation
// gives the rest of the Taylor series, and Chebyshev economisation (DLMF 3.11(ii)) shortens it.
#include "math/families/bessel/kernel_tabled.hpp"

#include <array>
#include <bit>

#include "math/families/bessel/careful.hpp"
#include "math/kernel/block_buffer.hpp"

namespace ndfn::math::bessel {
namespace {

// One number for each order, so that the compiler can work on several orders at once.
using PerOrder = std::array<double, tabled_orders>;

template <std::size_t Terms>
using Series = std::array<PerOrder, Terms>;

// The coefficients of the Chebyshev polynomials T_k.
constexpr std::size_t most_terms = 20;
constexpr auto chebyshev = [] {
  std::array<std::array<double, most_terms>, most_terms> t{};
  t[0][0] = t[1][1] = 1;
  for (std::size_t k = 2; k < most_terms; ++k) {
    for (std::size_t i = 0; i <= k; ++i) t[k][i] = (i > 0 ? 2 * t[k - 1][i - 1] : 0) - t[k - 2][i];
  }
  return t;
}();

using Orders = std::array<LongDouble, tabled_orders + 1>;

// The orders from `lowest` up, by DLMF 10.6.1 in its stable direction: down for J, and up for Y.
Orders orders_at(Kind kind, LongDouble lowest, LongDouble x) {
  const auto index = [&](std::size_t i) { return kind == Kind::j ? tabled_orders - i : i; };
  Orders values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[index(i)] =
        i < 2 ? (kind == Kind::j ? jv_l : yv_l)(lowest + index(i), x)
              : 2 * (lowest + index(i - 1)) / x * values[index(i - 1)] - values[index(i - 2)];
  }
  return values;
}

// In s = (x - centre) / radius, from x^2 C'' + (1 + d) x C' + (x^2 - n (n + d)) C = 0, where d is 0
// for the cylindrical functions (DLMF 10.2.1) and 1 for the spherical (DLMF 10.47.1). With
// r = radius and q = r / centre, the coefficients c_k of s^k satisfy
//
//   -(k + 1) (k + 2) c_(k + 2) = (k + 1) (2 k + 1 + d) q c_(k + 1)
//                                + ((k (k + d) - n (n + d)) q^2 + r^2) c_k
//                                + r^2 q (2 c_(k - 1) + q c_(k - 2))
template <std::size_t Terms>
Series<Terms> taylor_series(Kind kind, Shape shape, double centre, double radius) {
  const double d = shape == Shape::spherical ? 1 : 0;
  const Orders values = orders_at(kind, d / 2, centre);
  const LongDouble factor = shape == Shape::spherical ? std::sqrt(pi_l / 2 / centre) : 1;
  Series<Terms> c{};
  PerOrder order_term{};
  for (std::size_t n = 0; n < tabled_orders; ++n) {
    const LongDouble derivative = static_cast<LongDouble>(n) / centre * values[n] - values[n + 1];
    c[0][n] = static_cast<double>(factor * values[n]);
    c[1][n] = static_cast<double>(factor * derivative * radius);
    order_term[n] = static_cast<double>(n) * (static_cast<double>(n) + d);
  }
  const double q = radius / centre;
  constexpr PerOrder none{};
  for (std::size_t i = 0; i + 2 < Terms; ++i) {
    const auto k = static_cast<double>(i);
    const PerOrder& c_less_1 = i >= 1 ? c[i - 1] : none;
    const PerOrder& c_less_2 = i >= 2 ? c[i - 2] : none;
    const double scale = -1 / ((k + 1) * (k + 2));
    for (std::size_t n = 0; n < tabled_orders; ++n) {
      c[i + 2][n] = scale * ((k + 1) * (2 * k + 1 + d) * q * c[i + 1][n] +
                             ((k * (k + d) - order_term[n]) * q * q + radius * radius) * c[i][n] +
                             radius * radius * q * (2 * c_less_1[n] + q * c_less_2[n]));
    }
  }
  return c;
}

// Removes the terms from `kept` up, each by subtracting a multiple of its Chebyshev polynomial.
template <std::size_t Terms>
void economise(Series<Terms>& c, std::size_t kept) {
  static_assert(Terms <= most_terms);
  for (std::size_t k = Terms - 1; k >= kept; --k) {
    for (std::size_t i = k % 2; i < k; i += 2) {
      const double ratio = chebyshev[k][i] / chebyshev[k][k];
      for (std::size_t n = 0; n < tabled_orders; ++n) c[i][n] -= ratio * c[k][n];
    }
  }
}

template <std::size_t Terms>
BlockBuffer build(Kind kind, Shape shape) {
  BlockBuffer table(interval_count * tabled_orders * Terms);
  for (std::uint64_t interval = 0; interval < interval_count; ++interval) {
    const std::uint64_t start = (first_interval + interval) << interval_shift;
    const auto centre = std::bit_cast<double>(start | half_interval);
    const double radius = centre - std::bit_cast<double>(start);  // a power of two
    auto series = taylor_series<Terms + 4>(kind, shape, centre, radius);
    economise(series, Terms);
    double scale = 1;
    for (std::size_t k = 0; k < Terms; ++k, scale /= radius) {
      for (std::size_t n = 0; n < tabled_orders; ++n)
        table[(n * interval_count + interval) * Terms + k] = series[k][n] * scale;
    }
  }
  return table;
}

}  // namespace

template <Kind K, Shape S, Grade G>
Table polynomial_table() {
  static const BlockBuffer table = build<tabled_terms<G>>(K, S);
  return table_of(table);
}

template Table polynomial_table<Kind::j, Shape::cylindrical, Grade::single>();
template Table polynomial_table<Kind::j, Shape::cylindrical, Grade::full>();
template Table polynomial_table<Kind::y, Shape::cylindrical, Grade::single>();
template Table polynomial_table<Kind::y, Shape::cylindrical, Grade::full>();
template Table polynomial_table<Kind::j, Shape::spherical, Grade::single>();
template Table polynomial_table<Kind::j, Shape::spherical, Grade::full>();
template Table polynomial_table<Kind::y, Shape::spherical, Grade::single>();
template Table polynomial_table<Kind::y, Shape::spherical, Grade::full>();

}  // namespace ndfn::math::bessel
