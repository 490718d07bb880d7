// The kernels' methods in long double, and the limits at infinity. Where a function grows and
// oscillates there, it is inf + i NaN.
#include "math/families/complex_erf/careful.hpp"

#include <array>

#include "math/core/complex/long_lane.hpp"
#include "math/families/complex_erf/kernel_derivatives.hpp"
#include "math/families/complex_erf/kernel_voigt.hpp"

namespace ndfn::math::complex_erf {
namespace {

using Result = std::complex<double>;

std::span<const LongDouble> gaussians() {
  static const auto table = [] {
    std::array<LongDouble, gaussian_table_size> values{};
    for (int j = 0; j < gaussian_table_size; ++j) values[j] = std::exp(-j * j / 16.0L);
    return values;
  }();
  return table;
}

bool is_finite(double x, double y) {
  return std::isfinite(x) && std::isfinite(y);
}

template <class F>
Result finite_value(const double* z) {
  return as_result(F::value(gaussians().data(), long_complex(z[0], z[1])));
}

// The limit of erf where a part is not finite.
Result erf_at_infinity(double x, double y) {
  if (std::isfinite(y) && std::isinf(x)) return {std::copysign(1.0, x), std::copysign(0.0, y)};
  if (!std::isfinite(x) || !std::isinf(y)) return complex_nan;
  return x == 0 ? Result(x, y) : Result(infinity, not_a_number);
}

Result wofz_at_infinity(double x, double y) {
  if (std::isnan(x) || std::isnan(y) || (y == -infinity && std::isinf(x))) return complex_nan;
  return y > -infinity ? Result(0, std::copysign(0.0, x))
                       : Result(infinity, x == 0 ? x : not_a_number);
}

template <bool Sine>
Result fresnel(const double* z) {
  const auto [x, y] = std::array{z[0], z[1]};
  if (std::isinf(x) && y == 0) return {std::copysign(0.5, x), y};
  if (std::isinf(y) && x == 0) return {x, std::copysign(0.5, Sine ? -y : y)};
  if (!is_finite(x, y)) return complex_nan;
  if (std::hypot(x, y) < 1)
    return as_result(FresnelSeries<Sine>::template evaluate<LongLane>(x, y));
  return finite_value<FresnelIntegral<Sine>>(z);
}

template <int Power>
Result profile_derivative(const double* args) {
  const auto [k, x, sigma, gamma] = std::array<LongLane, 4>{args[0], args[1], args[2], args[3]};
  const auto edges = complex_edges_of<VoigtDerivative>(k, x, sigma, gamma);
  if (any(edges.accepted)) return as_result(edges.value);
  return as_result(ProfileOfOrder<Power>::evaluate(gaussians().data(), k, x, sigma, gamma));
}

template <class Region>
Result integrand(const double* z) {
  return is_finite(z[0], z[1]) ? as_result(Region::template evaluate<LongLane>(z[0], z[1]))
                               : complex_nan;
}

}  // namespace

Table gaussian_table() {
  static const std::vector<double> table = as_doubles(gaussians());
  return table_of(table);
}

Result careful_wofz(const double* z) {
  return is_finite(z[0], z[1]) ? finite_value<FaddeevaFunction>(z) : wofz_at_infinity(z[0], z[1]);
}

Result careful_wofz_derivative(const double* args) {
  if (!is_finite(args[1], args[2]))
    return wofz_at_infinity(args[1], args[2]) == 0.0 ? 0 : complex_nan;
  return as_result(faddeeva(gaussians().data(), long_complex(args[1], args[2]),
                            derivative_order(LongLane(args[0]))));
}

Result careful_erf(const double* z) {
  return is_finite(z[0], z[1]) ? finite_value<ErrorFunction>(z) : erf_at_infinity(z[0], z[1]);
}

Result careful_erfc(const double* z) {
  return is_finite(z[0], z[1]) ? finite_value<Complement<false>>(z)
                               : 1.0 - erf_at_infinity(z[0], z[1]);
}

Result careful_ndtr(const double* z) {
  return is_finite(z[0], z[1]) ? finite_value<Complement<true>>(z)
                               : (1.0 + erf_at_infinity(z[0], z[1])) / 2.0;
}

Result careful_dawsn(const double* z) {
  if (is_finite(z[0], z[1])) return finite_value<DawsonIntegral>(z);
  if (std::isinf(z[0]) && std::isfinite(z[1])) return {std::copysign(0.0, z[0]), 0};
  return erf_at_infinity(z[0], z[1]);
}

Result careful_fresnel_s(const double* z) {
  return fresnel<true>(z);
}

Result careful_fresnel_c(const double* z) {
  return fresnel<false>(z);
}

Result careful_gaussian(const double* z) {
  return integrand<ExpOfSquare<1>>(z);
}

Result careful_normal_gaussian(const double* z) {
  return integrand<ExpOfSquare<2>>(z);
}

Result careful_chirp_s(const double* z) {
  return integrand<Chirp<true>>(z);
}

Result careful_chirp_c(const double* z) {
  return integrand<Chirp<false>>(z);
}

double careful_voigt(double x, double sigma, double gamma) {
  const Edges<LongLane> edges = edges_of<Voigt>(LongLane(x), LongLane(sigma), LongLane(gamma));
  if (any(edges.settled)) return static_cast<double>(edges.value.value);
  return as_result(voigt_function<LongLane>(gaussians().data(), x, sigma, std::fabs(gamma), 0))
      .real();
}

Result careful_voigt_derivative(const double* args) {
  return profile_derivative<0>(args);
}

Result careful_voigt_width_derivative(const double* args) {
  return profile_derivative<1>(args);
}

Result careful_voigt_variance_derivative(const double* args) {
  return profile_derivative<2>(args);
}

}  // namespace ndfn::math::complex_erf
