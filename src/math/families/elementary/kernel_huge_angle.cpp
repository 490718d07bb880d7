#include "math/families/elementary/kernel_huge_angle.hpp"

#include <cmath>
#include <vector>

namespace ndfn::math {
namespace {

// The `count` binary digits of 2 / pi that end with the one worth 2^-last.
std::uint64_t two_over_pi_window(int last, int count) {
  std::uint64_t window = 0;
  for (int place = last - count; place < last; ++place) {
    const std::uint64_t word = place < 0 ? 0 : constants::two_over_pi_digits[place / 64];
    window = 2 * window + ((word >> (63 - (place & 63))) & 1);
  }
  return window;
}

std::vector<double> huge_angle_pieces() {
  constexpr int piece_bits = 52;
  std::vector<double> pieces;
  for (int row = 0; row < static_cast<int>(huge_angle_rows); ++row) {
    const int e = row + 1 - 52;
    for (int piece = 1; piece <= 4; ++piece) {
      const int last = piece * piece_bits - 2;  // t has two digits before the point
      pieces.push_back(std::ldexp(two_over_pi_window(e + last, piece_bits), -last));
    }
  }
  return pieces;
}

}  // namespace

Table huge_angle_table() {
  static const std::vector<double> pieces = huge_angle_pieces();
  return table_of(pieces);
}

}  // namespace ndfn::math
