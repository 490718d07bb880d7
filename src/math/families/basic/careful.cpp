#include "math/families/basic/careful.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "math/precise/long_double.hpp"

namespace ndfn::math::basic {
namespace {

struct BinaryFormat {
  int fraction_bits;
  int highest_exponent;

  // The step from x to the next number of greater size.
  [[nodiscard]] double spacing(double x) const {
    return std::ldexp(
        1.0, std::clamp(std::ilogb(x), 1 - highest_exponent, highest_exponent) - fraction_bits);
  }

  // To the format's nearest number, or to that on one side.
  [[nodiscard]] double round(double x, double (*to_whole)(double)) const {
    return to_whole(x / spacing(x)) * spacing(x);
  }
};

double next_in(BinaryFormat format, double x, double y) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  if (x == y) return y;
  double (*const up)(double) = std::ceil;
  double (*const down)(double) = std::floor;
  // Infinity counts as the number after the largest.
  const double end = std::ldexp(2.0, format.highest_exponent);
  const double start = format.round(std::clamp(x, -end, end), std::rint);
  const double next =
      format.round(std::nextafter(start, y > x ? infinity : -infinity), y > x ? up : down);
  return std::fabs(next) < end ? next : next * infinity;
}

double nearest_in(BinaryFormat format, double x) {
  const double nearest = format.round(x, std::rint);
  return std::fabs(nearest) < std::ldexp(2.0, format.highest_exponent) ? nearest : x;
}

}  // namespace

double careful_fma(double x, double y, double z) {
  return std::fma(x, y, z);
}

double careful_fmod(double x, double y) {
  return std::fmod(x, y);
}

double careful_modulo(double x, double y) {
  const double rest = std::fmod(x, y);
  return std::copysign(rest * std::copysign(1.0, y) < 0 ? rest + y : rest, y);
}

double careful_remainder(double x, double y) {
  return std::remainder(x, y);
}

// The quotient that goes with the remainder of %, which makes 1 // 0.1 equal to 9.
double careful_floor_divide(double x, double y) {
  if (y == 0) return x / y;
  const double rest = std::fmod(x, y);
  const double nearly_whole = (x - rest) / y - (rest * std::copysign(1.0, y) < 0 ? 1 : 0);
  const double whole = std::floor(nearly_whole);
  return std::copysign(nearly_whole - whole > 0.5 ? whole + 1 : whole, x / y);
}

double careful_ldexp(double x, double n) {
  // Doubles span under 2100 powers of two, so a larger shift changes nothing.
  constexpr double saturated = 4096;
  return is_whole(n) ? std::ldexp(x, static_cast<int>(std::clamp(n, -saturated, saturated)))
                     : not_a_number;
}

double careful_logb(double x) {
  return std::logb(x);
}

double careful_ilogb(double x) {
  using Limits = std::numeric_limits<std::int32_t>;
  return std::isnan(x) ? Limits::min()
                       : std::clamp<double>(std::logb(x), Limits::min(), Limits::max());
}

double careful_nextafter(double x, double y) {
  return std::nextafter(x, y);
}

double careful_nextafter_float32(double x, double y) {
  return next_in({23, 127}, x, y);
}

double careful_nextafter_float16(double x, double y) {
  return next_in({10, 15}, x, y);
}

double careful_as_float32(double x) {
  return nearest_in({23, 127}, x);
}

double careful_as_float16(double x) {
  return nearest_in({10, 15}, x);
}

}  // namespace ndfn::math::basic
