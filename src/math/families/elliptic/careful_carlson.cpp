// Limits, principal values and derivatives, around careful_duplication.hpp.
//
//   R_C, y < 0    from R_C at positive arguments (DLMF 19.2.20)
//   R_G           from R_F and R_D, with z between the others so that nothing cancels (19.21.10)
//   R_J, p < 0    from R_J, R_F and R_C at positive arguments (19.20.14); in 113 bits beside a zero
#include <optional>

#include "math/families/elliptic/careful.hpp"
#include "math/families/elliptic/careful_principal.hpp"

namespace ndfn::math::elliptic {
namespace {

// Long double keeps the contract until a sum is this small beside its terms.
constexpr LongDouble deep_cancellation = 0x1p-16L;

// The value of R_J where it is not an ordinary number, which serves R_F (p = 1), R_C and R_D too.
std::optional<double> limit_at(double x, double y, double z, double p) {
  if (!(x >= 0 && y >= 0 && z >= 0) || std::isnan(p)) return not_a_number;
  const bool vanishes = std::isinf(LongDouble{x} + y + z + std::fabs(p));
  const bool diverges = p == 0 || (x == 0 ? y == 0 || z == 0 : y == 0 && z == 0);
  if (diverges) return vanishes ? not_a_number : p < 0 ? -infinity : infinity;
  if (vanishes) return 0;
  return std::nullopt;
}

// For x <= y and q both far under z. The leading term is elementary, and vanishes where q^2 = x y.
LongDouble principal_at_large_z(LongDouble x, LongDouble y, LongDouble z, LongDouble q) {
  const LongDouble difference = leading(quad::Real{x} * y - quad::Real{q} * q);
  const LongDouble from_x = std::sqrt(q * (x + q));
  const LongDouble from_y = std::sqrt(q * (y + q));
  const LongDouble excess = difference / (std::sqrt(x * (y + q)) + from_x) +
                            difference / (std::sqrt(y * (x + q)) + from_y);
  const LongDouble first =
      3 * std::log1p(excess / (from_x + from_y)) / std::sqrt((x + q) * (y + q));
  const LongDouble second =
      0.75L * (2 * std::log(4 * std::sqrt(z) / (std::sqrt(x) + std::sqrt(y))) - 1);
  return (first - second / z) / std::sqrt(z);
}

}  // namespace

LongDouble principal_rj(double x, double y, double z, double q) {
  const auto [minuend, subtrahend] = principal_terms<LongDouble>(x, y, z, q);
  if (std::fabs(minuend - subtrahend) > deep_cancellation * subtrahend) return minuend - subtrahend;
  sort_three(x, y, z);
  if (z > 0x1p52L * std::fmax(y, q)) return principal_at_large_z(x, y, z, q);
  const auto [quad_minuend, quad_subtrahend] = principal_terms<quad::Real>(x, y, z, q);
  return leading(quad_minuend - quad_subtrahend);
}

double careful_rc(double x, double y) {
  if (const auto limit = limit_at(x, 1, 1, y)) return *limit;
  return static_cast<double>(y > 0 ? rc(LongDouble{x}, LongDouble{y})
                                   : principal_rc<LongDouble>(x, -y));
}

double careful_rc_derivative(double x, double y) {
  if (const auto limit = limit_at(x, 1, 1, y)) return -*limit;
  if (y > 0) return careful_rf_derivative(x, y, y);
  const LongDouble pole = 1 / std::sqrt(LongDouble{std::fabs(x)});
  LongDouble difference = pole - principal_rc<LongDouble>(x, -y);
  if (std::fabs(difference) < deep_cancellation * pole)
    difference = leading(1 / quad::sqrt(x) - principal_rc<quad::Real>(x, -y));
  return static_cast<double>(difference / (2 * (LongDouble{x} - y)));
}

double careful_rc_y_derivative(double x, double y) {
  if (const auto limit = limit_at(x, 1, 1, y)) return std::signbit(y) ? *limit : -*limit;
  if (y > 0) return static_cast<double>(-rd<LongDouble>(x, y, y) / 3);
  return static_cast<double>((principal_rc<LongDouble>(x, -y) - std::sqrt(LongDouble{x}) / y) /
                             (2 * (LongDouble{x} - y)));
}

double careful_rf(double x, double y, double z) {
  if (const auto limit = limit_at(x, y, z, 1)) return *limit;
  return static_cast<double>(rf<LongDouble>(x, y, z));
}

double careful_rf_derivative(double x, double y, double z) {
  if (const auto limit = limit_at(x, y, z, x)) return -*limit;
  return static_cast<double>(-rd<LongDouble>(y, z, x) / 6);
}

double careful_rd(double x, double y, double z) {
  if (const auto limit = limit_at(x, y, z, z)) return *limit;
  return static_cast<double>(rd<LongDouble>(x, y, z));
}

double careful_rd_derivative(double x, double y, double z) {
  if (const auto limit = limit_at(x, y, z, x == 0 ? x : z)) return -*limit;
  return static_cast<double>(rd<LongDual>({x, 1}, y, z).derivative);
}

double careful_rd_z_derivative(double x, double y, double z) {
  if (const auto limit = limit_at(x, y, z, z)) return -*limit;
  return static_cast<double>(rd<LongDual>(x, y, {z, 1}).derivative);
}

double careful_rg(double x, double y, double z) {
  if (!(x >= 0 && y >= 0 && z >= 0)) return not_a_number;
  sort_three(x, z, y);
  if (z == 0 || std::isinf(y)) return std::sqrt(std::fabs(y)) / 2;
  const auto [first, second] = duplicate<true, LongDouble>(x, y, z);
  return static_cast<double>((z * first + (LongDouble{z} - x) * (LongDouble{y} - z) * second / 3 +
                              std::sqrt(LongDouble{x} * y / z)) /
                             2);
}

// (3 R_F - x R_D(y, z, x)) / 12, which cancels by no more than the logarithm of x / y.
double careful_rg_derivative(double x, double y, double z) {
  if (y == 0 && z == 0) return 0.25 / std::sqrt(x + 0.0);
  if (const auto limit = limit_at(x, y, z, 1)) return *limit;
  if (x == 0) return careful_rf(x, y, z) / 4;
  const auto [first, second] = duplicate<true, LongDouble>(y, z, x);
  return static_cast<double>((3 * first - x * second) / 12);
}

double careful_rj(double x, double y, double z, double p) {
  if (const auto limit = limit_at(x, y, z, p)) return *limit;
  return static_cast<double>(p > 0 ? rj<LongDouble>(x, y, z, p) : principal_rj(x, y, z, -p));
}

double careful_rj_derivative(double x, double y, double z, double p) {
  if (const auto limit = limit_at(x, y, z, p)) return -*limit;
  if (x == 0) return std::copysign(infinity, -p);
  if (p > 0) return static_cast<double>(rj<LongDual>({x, 1}, y, z, p).derivative);
  return static_cast<double>((rd<LongDouble>(y, z, x) - principal_rj(x, y, z, -p)) /
                             (2 * (LongDouble{x} - p)));
}

double careful_rj_p_derivative(double x, double y, double z, double p) {
  if (const auto limit = limit_at(x, y, z, p))
    return p == 0 && std::signbit(p) ? *limit : -std::fabs(*limit);
  if (p > 0) return static_cast<double>(rj<LongDual>(x, y, z, {p, 1}).derivative);
  const auto [minuend, subtrahend] = principal_terms<LongDual>(x, y, z, {-p, -1});
  return static_cast<double>(minuend.derivative - subtrahend.derivative);
}

}  // namespace ndfn::math::elliptic
