// A sum of doubles whose bits do not depend on the order of its terms.
//
// The exponent range is cut into fixed bins of 56 bits, and each term is split exactly between two
// of them. Bins are summed as integers, and only the highest three are kept. Which those are
// depends on the largest term alone, and what a term loses is under 2^-108 of that one.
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
    const auto position = static_cast<unsigned>(std::max(exponent, 1) + bin_offset);
    const unsigned shift = position % bin_bits;
    const std::int64_t sign = static_cast<std::int64_t>(bits) >> 63 | 1;
    const int depth = depth_of(static_cast<int>(position / bin_bits) + 1);
    if (depth < 3)
      bins_[depth] += sign * static_cast<std::int64_t>(significand >> (bin_bits - shift));
    if (depth < 2) bins_[depth + 1] += sign * low_bits(significand << shift);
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
    const Int128 middle = bins_[1] + (bins_[2] >> bin_bits);
    auto total = static_cast<long double>(bins_[0] + (middle >> bin_bits));
    total = total * 0x1p56L + low_bits(middle);
    total = total * 0x1p56L + low_bits(bins_[2]);
    return static_cast<double>(std::ldexp(total, bin_bits * (top_ - 2) - bin_offset - 1075));
  }

 private:
  __extension__ using Int128 = __int128;

  static constexpr int bin_bits = 56;
  // Puts sizes from 2^-28 to 2^28 in the same bins, so that the branches above are predictable.
  static constexpr int bin_offset = 13;

  static std::int64_t low_bits(Int128 value) {
    return static_cast<std::int64_t>(value) & ((std::int64_t{1} << bin_bits) - 1);
  }

  // How far a bin lies below the highest, which it may become.
  int depth_of(int bin) {
    if (bin > top_) {
      for (int i = 2; i >= 0; --i) bins_[i] = i >= bin - top_ ? bins_[i - (bin - top_)] : 0;
      top_ = bin;
    }
    return top_ - bin;
  }

  std::array<Int128, 3> bins_{};  // the highest first
  int top_ = 0;
  float non_finite_ = 0;
};

}  // namespace ndfn::engine
