// The careful paths that work in integers. A result that float64 would alter is NaN.
#include <algorithm>
#include <cmath>
#include <functional>

#include "math/families/basic/careful.hpp"
#include "math/precise/long_double.hpp"

namespace ndfn::math::basic {
namespace {

__extension__ using Int128 = __int128;

bool fits_int128(double x) {
  return std::fabs(x) < 0x1p126 && is_whole(x);
}

template <class Operation>
double in_integers(double x, double y, Operation operation) {
  if (!fits_int128(x) || !fits_int128(y)) return not_a_number;
  const Int128 exact = operation(static_cast<Int128>(x), static_cast<Int128>(y));
  const auto rounded = static_cast<double>(exact);
  return static_cast<Int128>(rounded) == exact ? rounded : not_a_number;
}

bool is_shift(double x, double n) {
  return is_whole(x) && is_whole(n) && n >= 0;
}

}  // namespace

double careful_bitwise_and(double x, double y) {
  return in_integers(x, y, std::bit_and());
}

double careful_bitwise_or(double x, double y) {
  return in_integers(x, y, std::bit_or());
}

double careful_bitwise_xor(double x, double y) {
  return in_integers(x, y, std::bit_xor());
}

double careful_left_shift(double x, double n) {
  return is_shift(x, n) ? careful_ldexp(x, n) + 0.0 : not_a_number;
}

// 1024 places leave only the sign, and more would underflow and lose that.
double careful_right_shift(double x, double n) {
  return is_shift(x, n) ? std::floor(careful_ldexp(x, -std::min(n, 1024.0))) + 0.0 : not_a_number;
}

double careful_whole_quotient(double x, double y) {
  if (y == 0 || !fits_int128(x) || !fits_int128(y)) return careful_floor_divide(x, y);
  const double quotient = in_integers(
      x, y, [](Int128 a, Int128 b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); });
  return std::copysign(quotient, x / y);
}

}  // namespace ndfn::math::basic
