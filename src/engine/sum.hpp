// A sum of doubles whose bits do not depend on the order of its terms.
//
// The exponent range is cut into fixed bins of 64 bits, and each term is split exactly between two
// of them. Bins are summed as integers, and only the highest three are kept. Which those are
// depends on the largest term alone, and what a term loses is under 2^-116 of that one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace ndfn::engine {

class Sum {
 public:
  void add(double term) {
    const auto bits = std::bit_cast<std::uint64_t>(term);
    const auto exponent = static_cast<int>(bits >> 52 & 0x7ff);
    if (exponent == 0x7ff) {
      non_finite_ += static_cast<float>(term);
      return;
    }
    const std::uint64_t significand = (bits << 12 >> 12) | std::uint64_t{exponent != 0} << 52;
    const int position = std::max(exponent, 1) + bin_offset;
    const Wide shifted = Wide{significand} << position % 64;
    const Wide sign = -static_cast<Wide>(bits >> 63);
    const int depth = depth_of(position / 64 + 1);
    if (depth < 3) bins_[depth] += ((shifted >> 64) ^ sign) - sign;
    if (depth < 2) bins_[depth + 1] += (low_word(shifted) ^ sign) - sign;
  }

  Sum& operator+=(const Sum& other) {
    non_finite_ += other.non_finite_;
    const int depth = depth_of(other.top_);
    for (int i = depth; i < 3; ++i) bins_[i] += other.bins_[i - depth];
    return *this;
  }

  [[nodiscard]] bool has_finite_terms() const { return non_finite_ == 0; }

  [[nodiscard]] double value() const {
    if (std::isnan(non_finite_)) return std::numeric_limits<double>::quiet_NaN();
    if (!has_finite_terms()) return non_finite_;
    // With the carries made, a step that cancels is exact.
    const Wide middle = bins_[1] + (bins_[2] >> 64);
    auto total = static_cast<long double>(bins_[0] + (middle >> 64));
    total = total * 0x1p64L + low_word(middle);
    total = total * 0x1p64L + low_word(bins_[2]);
    return static_cast<double>(std::ldexp(total, 64 * (top_ - 2) - bin_offset - 1075));
  }

 private:
  __extension__ using Wide = __int128;

  // Puts sizes from 2^-32 to 2^32 in the same bins, so that the branches above are predictable.
  static constexpr int bin_offset = 33;

  static std::uint64_t low_word(Wide value) { return static_cast<std::uint64_t>(value); }

  // How far a bin lies below the highest, which it may become.
  int depth_of(int bin) {
    if (bin > top_) {
      for (int i = 2; i >= 0; --i) bins_[i] = i >= bin - top_ ? bins_[i - (bin - top_)] : 0;
      top_ = bin;
    }
    return top_ - bin;
  }

  std::array<Wide, 3> bins_{};  // the highest first
  int top_ = 0;
  float non_finite_ = 0;
};

}  // namespace ndfn::engine
