// The gamma kernels' methods in long double, and the limits at infinity.
#include "math/families/complex_gamma/careful.hpp"

#include <array>

#include "math/core/complex/long_lane.hpp"
#include "math/families/complex_gamma/kernel_digamma.hpp"
#include "math/families/complex_gamma/kernel_loggamma.hpp"
#include "math/families/gamma/series.hpp"

namespace ndfn::math::complex_gamma {
namespace {

using Series = std::array<LongDouble, 3 * series_length>;

// The recurrence is the Riccati equation of coth, and does not cancel.
Series derive_series() {
  Series table{};
  std::array<quad::Real, series_length> b{quad::Real{1} / 12};
  quad::Real factorial = 1;
  for (int k = 0; k < series_length; ++k) {
    for (int j = 0; j < k; ++j) b[k] -= b[j] * b[k - 1 - j] / (2 * k + 3);
    factorial *= (2 * k + 1) * (2 * k + 2);
    table[bernoulli_numbers + k] = static_cast<LongDouble>(b[k] * factorial);
    table[bernoulli_over_factorials + k] = static_cast<LongDouble>(b[k]);
    table[zeta_values + k] = k == 0 ? std::numbers::egamma_v<LongDouble>
                                    : static_cast<LongDouble>(gamma::whole_zeta(k + 1, 1));
  }
  return table;
}

// `at_infinity` is the value along the positive real axis. `upwards` is the one towards i inf.
template <class K, class F>
std::complex<double> by_conjugates(const double* z, std::complex<double> at_infinity,
                                   std::complex<double> upwards) {
  const auto edges = complex_edges_of<K>(LongLane(z[0]), LongLane(z[1]));
  if (any(edges.accepted)) return as_result(edges.value);
  std::complex<double> value = complex_nan;
  if (std::isfinite(z[0])) {
    value = std::isinf(z[1])
                ? upwards
                : as_result(F::value(long_series(), long_complex(z[0], std::fabs(z[1]))));
  } else if (z[0] > 0 && std::isfinite(z[1])) {
    value = z[1] == 0 || at_infinity == 0.0 ? at_infinity : std::complex(infinity, not_a_number);
  }
  return std::signbit(z[1]) ? std::conj(value) : value;
}

}  // namespace

const LongDouble* long_series() {
  static const Series table = derive_series();
  return table.data();
}

Table series_table() {
  static const std::vector<double> table = as_doubles({long_series(), std::tuple_size_v<Series>});
  return table_of(table);
}

std::complex<double> careful_gamma(const double* z) {
  return by_conjugates<Gamma, GammaFunction<false>>(z, infinity, 0);
}

std::complex<double> careful_rgamma(const double* z) {
  return by_conjugates<Rgamma, GammaFunction<true>>(z, 0, {infinity, not_a_number});
}

std::complex<double> careful_loggamma(const double* z) {
  if (any(AboutZeros::covers<LongLane>(z[0], z[1])))
    return as_result(AboutZeros::evaluate<LongLane>(long_series(), z[0], z[1]));
  return by_conjugates<Loggamma, LogOfGamma>(z, infinity, {-infinity, infinity});
}

std::complex<double> careful_polygamma(const double* args) {
  const auto [k, x, y] = std::array{args[0], args[1], args[2]};
  const auto edges = complex_edges_of<Polygamma>(LongLane(k), LongLane(x), LongLane(y));
  if (any(edges.accepted)) return as_result(edges.value);
  if (x == -infinity && std::isfinite(y)) return complex_nan;
  if (std::isinf(x) || std::isinf(y)) return k == 0 ? std::log(std::complex(x, y)) : 0;
  return as_result(PolygammaOnSide<true>::evaluate<LongLane>(long_series(), k, x, y));
}

}  // namespace ndfn::math::complex_gamma
