// Schoolbook sums and products, Newton's method for roots, and pi by the arithmetic-geometric mean.
#include "math/precise/multiword.hpp"

#include <algorithm>

namespace ndfn::math {
namespace {

__extension__ using DoubleWord = unsigned __int128;

constexpr int words_of_pi = 32;

Multiword inverse_root(const Multiword& a) {
  const Multiword one(1, a.words());
  const Multiword half(0.5);
  Multiword root(1 / std::sqrt(a.rounded()), a.words());
  for (int bits = 60; bits < Multiword::word_bits * a.words(); bits *= 2)
    root = root + root * (one - a * root * root) * half;
  return root;
}

// Salamin and Brent's iteration, which doubles the number of right bits at each step.
Multiword two_over_pi() {
  const Multiword half(0.5, words_of_pi);
  Multiword a(1, words_of_pi);
  Multiword b = sqrt(half);
  Multiword rest = half;
  for (int weight = 2; weight <= 1024; weight *= 2) {
    const Multiword gap = (a - b) * half;
    b = sqrt(a * b);
    a = a - gap;
    rest = rest - gap * gap * Multiword(weight);
  }
  return rest * inverse_root(a * a * a * a);
}

// Taylor's series to r^19, for |r| <= pi / 4. It is several times quicker than the C library.
LongDouble taylor_sine(LongDouble r) {
  const LongDouble z = r * r;
  const auto small = static_cast<double>(z);
  double tail = 1;
  for (const double factor : {1.0 / 342, 1.0 / 272, 1.0 / 210, 1.0 / 156, 1.0 / 110, 1.0 / 72})
    tail = 1 - small * factor * tail;
  return r - r * z * (1.0L / 6 - z * (1.0L / 120 - z * (1.0L / 5040) * tail));
}

}  // namespace

Multiword::Multiword(LongDouble number, int words) : words_(words), negative_(number < 0) {
  if (number == 0) return;
  LongDouble rest = std::fabs(number);
  std::int64_t place = 0;
  for (; rest >= 0x1p64L; ++place) rest *= 0x1p-64L;
  for (; rest < 1; --place) rest *= 0x1p64L;
  std::array<std::uint64_t, 3> digits{};
  for (std::size_t i = digits.size(); i-- > 0;) {
    digits[i] = static_cast<std::uint64_t>(rest);
    rest = (rest - static_cast<LongDouble>(digits[i])) * 0x1p64L;
  }
  *this = Multiword(digits.data(), 3, place - 2, negative_, words);
}

Multiword::Multiword(const std::uint64_t* digits, int size, std::int64_t lowest, bool negative,
                     int words)
    : words_(words) {
  while (size > 0 && digits[size - 1] == 0) --size;
  if (size == 0) return;
  int first = std::max(0, size - words);
  while (digits[first] == 0) ++first;
  lowest_ = lowest + first;
  size_ = size - first;
  negative_ = negative;
  std::copy_n(digits + first, size_, digits_.data());
}

Multiword& Multiword::operator=(const Multiword& other) {
  if (this == &other) return *this;
  lowest_ = other.lowest_;
  size_ = other.size_;
  words_ = other.words_;
  negative_ = other.negative_;
  std::copy_n(other.digits_.data(), size_, digits_.data());
  return *this;
}

std::uint64_t Multiword::word_at(std::int64_t place) const {
  return place >= lowest_ && place < top() ? digits_[static_cast<std::size_t>(place - lowest_)] : 0;
}

LongDouble Multiword::fraction() const {
  const LongDouble size = static_cast<LongDouble>(word_at(top() - 1)) * 0x1p-64L +
                          static_cast<LongDouble>(word_at(top() - 2)) * 0x1p-128L;
  return negative_ ? -size : size;
}

Multiword Multiword::fractional_part() const {
  const auto size = static_cast<int>(std::clamp<std::int64_t>(-lowest_, 0, size_));
  return {digits_.data(), size, lowest_, false, words_};
}

bool Multiword::is_smaller_than(const Multiword& other) const {
  if (top() != other.top()) return top() < other.top();
  const std::int64_t lowest = std::min(lowest_, other.lowest_);
  std::int64_t place = top() - 1;
  while (place > lowest && word_at(place) == other.word_at(place)) --place;
  return word_at(place) < other.word_at(place);
}

Multiword Multiword::plus(const Multiword& other, bool subtract) const {
  const bool other_negative = other.negative_ != subtract;
  if (other.size_ == 0) return *this;
  if (size_ == 0) return {other.digits_.data(), other.size_, other.lowest_, other_negative, words_};
  const bool swapped = is_smaller_than(other);
  const Multiword& large = swapped ? other : *this;
  const Multiword& small = swapped ? *this : other;
  const std::int64_t lowest = std::max(std::min(lowest_, other.lowest_), large.top() - words_ - 1);
  const auto size = static_cast<int>(large.top() - lowest);

  std::uint64_t digits[most_words + 2];
  const auto skipped = static_cast<int>(std::max<std::int64_t>(lowest - large.lowest_, 0));
  const int padding = size - (large.size_ - skipped);
  std::fill_n(digits, padding, 0);
  std::copy_n(large.digits_.data() + skipped, size - padding, digits + padding);
  digits[size] = 0;

  // A difference is the complement of a sum with the complement.
  const std::uint64_t flip = negative_ != other_negative ? ~std::uint64_t{0} : 0;
  const std::uint64_t* const added = small.digits_.data();
  std::int64_t place = std::max(lowest, small.lowest_);
  bool carry = false;
  for (const std::int64_t end = small.top(); place < end; ++place) {
    std::uint64_t digit = digits[place - lowest] ^ flip;
    const bool wraps = __builtin_add_overflow(digit, added[place - small.lowest_], &digit);
    carry = wraps != __builtin_add_overflow(digit, std::uint64_t{carry}, &digit);
    digits[place - lowest] = digit ^ flip;
  }
  for (; carry; ++place) {
    const std::uint64_t digit = (digits[place - lowest] ^ flip) + 1;
    carry = digit == 0;
    digits[place - lowest] = digit ^ flip;
  }
  return {digits, size + 1, lowest, swapped ? other_negative : negative_, words_};
}

// Quickest if the right operand is the shorter.
Multiword Multiword::times(const Multiword& other) const {
  std::uint64_t digits[2 * most_words];
  std::fill_n(digits, size_ + other.size_, 0);
  const std::uint64_t* const left = digits_.data();
  for (int j = 0; j < other.size_; ++j) {
    const std::uint64_t factor = other.digits_[static_cast<std::size_t>(j)];
    if (factor == 0) continue;
    std::uint64_t carry = 0;
    for (int i = 0; i < size_; ++i) {
      const DoubleWord product = DoubleWord{left[i]} * factor;
      const std::uint64_t low = static_cast<std::uint64_t>(product) + digits[i + j];
      const std::uint64_t high =
          static_cast<std::uint64_t>(product >> word_bits) + (low < digits[i + j] ? 1 : 0);
      digits[i + j] = low + carry;
      carry = high + (low + carry < low ? 1 : 0);
    }
    digits[size_ + j] = carry;
  }
  return {digits, size_ + other.size_, lowest_ + other.lowest_, negative_ != other.negative_,
          words_};
}

Multiword sqrt(const Multiword& a) {
  return a * inverse_root(a);
}

RightAngles in_right_angles(const Multiword& angle) {
  static const Multiword per_radian = two_over_pi();
  const Multiword turned = angle * per_radian;
  const Multiword part = turned.fractional_part();
  const bool rounds_up = part.rounded() > 0.5L;
  const auto count = static_cast<unsigned>(turned.units() + (rounds_up ? 1 : 0));
  const LongDouble rest = (rounds_up ? part - Multiword(1) : part).rounded() * (pi_l / 2);
  return angle.fraction() < 0 ? RightAngles{0 - count, -rest} : RightAngles{count, rest};
}

int words_for_angle(LongDouble size) {
  return 4 + std::ilogb(std::fabs(size) + 1) / Multiword::word_bits;
}

SineCosine sine_and_cosine(RightAngles angle) {
  const LongDouble sign = (angle.count & 2) != 0 ? -1 : 1;
  const LongDouble sine = sign * taylor_sine(angle.rest);
  const LongDouble cosine = sign * std::sqrt(1 - sine * sine);
  return (angle.count & 1) != 0 ? SineCosine{cosine, -sine} : SineCosine{sine, cosine};
}

}  // namespace ndfn::math
