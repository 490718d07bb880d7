#include "engine/reduce/sums.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/hot_loop.hpp"
#include "tensor/missing.hpp"

namespace ndfn::engine {
namespace {

constexpr std::size_t bin_count = Sums::bin_count;
constexpr int bin_bits = 48;
// A scaled term under this in size rounds to 0 in any higher bin, so its parts stay the same if
// higher ones come into use.
constexpr double scaled_limit = 0x1p47;
// The lowest bin then counts the least subnormal number, and one scale serves from 2^-19 to 2^29.
constexpr double first_scale = 0x1p930;

// So many terms add at most `full_bin` to a bin.
constexpr std::size_t terms_between_checks = 1 << 13;
constexpr std::int64_t full_bin = std::int64_t{1} << 60;

// A NaN sets both, as infinities of both signs give one.
constexpr std::uint64_t above_all = std::uint64_t{1} << 63;
constexpr std::uint64_t below_all = std::uint64_t{1} << 62;

constexpr double largest = std::numeric_limits<double>::max();

[[gnu::always_inline]] inline std::uint64_t bits_of(double value) {
  return std::bit_cast<std::uint64_t>(value);
}

[[gnu::always_inline]] inline bool is_finite_term(double value) {
  return std::fabs(value) <= largest;
}

[[gnu::always_inline]] inline std::uint64_t infinities_of(double value) {
  const std::uint64_t flags =
      (value <= largest ? 0 : above_all) | (value >= -largest ? 0 : below_all);
  return is_missing_mark(value) ? 0 : flags;
}

// The largest scale that takes a finite term under the limit. The product stands for a division by
// 48, which vectors lack.
[[gnu::always_inline]] inline double scale_for(double term) {
  const auto exponent = static_cast<std::int32_t>(bits_of(term) >> 52 & 0x7ff);
  const std::int32_t steps = std::max(exponent - 92, 0) * 1366 >> 16;
  return std::bit_cast<double>(bits_of(first_scale) - (std::uint64_t(steps * bin_bits) << 52));
}

// What some terms add to the bins of one sum.
struct Parts {
  // Adding one of these rounds a number to its bin's unit, and leaves that in the low bits.
  static constexpr std::array<double, bin_count> shifts{0x1.8p52, 0x1.8p4, 0x1.8p-44, 0x1.8p-92};

  [[gnu::always_inline]] void add(double scaled) {
#pragma GCC unroll 4
    for (std::size_t depth = 0; depth < bin_count; ++depth) {
      const double shifted = scaled + shifts[depth];
      with_shifts[depth] += bits_of(shifted);
      scaled -= shifted - shifts[depth];
    }
  }

  // Leaves out a term that is not under the limit. The masks keep the compiler from making a second
  // path for that case.
  [[gnu::always_inline]] void add_if_it_fits(double term, double scale) {
    const double scaled = term * scale;
    const auto fits = static_cast<std::uint64_t>(
        static_cast<std::int64_t>(bits_of(std::fabs(scaled)) - bits_of(scaled_limit)) >> 63);
    add(std::bit_cast<double>(bits_of(scaled) & fits));
    fitting -= fits;
    left_out |= ~fits & (bits_of(term) ^ bits_of(missing_mark<double>));
  }

  // After so many calls.
  [[nodiscard, gnu::always_inline]] std::int64_t at(std::size_t depth, std::size_t calls) const {
    return static_cast<std::int64_t>(with_shifts[depth] - calls * bits_of(shifts[depth]));
  }

  std::uint64_t with_shifts[bin_count]{};
  std::uint64_t fitting = 0;
  std::uint64_t left_out = 0;  // not 0 if any was, other than a missing one
};

// These loops return whether they have left a term out.
template <std::size_t Rows>
NDFN_HOT_LOOP bool add_fitting_columns(const double* terms, std::size_t stride, std::size_t size,
                                       const double* scales, std::int64_t* bins,
                                       std::uint64_t* tallies) {
  std::uint64_t left_out = 0;
  NDFN_NO_OVERLAP
  for (std::size_t i = 0; i < size; ++i) {
    Parts parts;
#pragma GCC unroll 8
    for (std::size_t row = 0; row < Rows; ++row)
      parts.add_if_it_fits(terms[row * stride + i], scales[i]);
    left_out |= parts.left_out;
#pragma GCC unroll 4
    for (std::size_t depth = 0; depth < bin_count; ++depth)
      bins[depth * Sums::pitch_of(size) + i] += parts.at(depth, Rows);
    tallies[i] += parts.fitting;
  }
  return left_out != 0;
}

template <std::size_t Rows>
NDFN_HOT_LOOP bool add_non_finite_columns(const double* terms, std::size_t stride, std::size_t size,
                                          const double* scales, std::uint64_t* tallies) {
  std::uint64_t left_out = 0;
  NDFN_NO_OVERLAP
  for (std::size_t i = 0; i < size; ++i) {
    std::uint64_t tally = tallies[i];
#pragma GCC unroll 8
    for (std::size_t row = 0; row < Rows; ++row) {
      const double term = terms[row * stride + i];
      const std::uint64_t infinities = infinities_of(term);
      tally = (tally + (infinities != 0 ? 1 : 0)) | infinities;
      left_out |= (is_finite_term(term) & (std::fabs(term * scales[i]) >= scaled_limit)) ? 1 : 0;
    }
    tallies[i] = tally;
  }
  return left_out != 0;
}

NDFN_HOT_LOOP bool add_fitting_run(std::span<const double> terms, double scale, Parts& to) {
  Parts parts;
  for (const double term : terms) parts.add_if_it_fits(term, scale);
  to = parts;
  return parts.left_out != 0;
}

NDFN_HOT_LOOP void scale_for_each(const double* terms, std::size_t size, double* scales) {
  for (std::size_t i = 0; i < size; ++i)
    scales[i] = scale_for(is_finite_term(terms[i]) ? terms[i] : 0);
}

struct Survey {
  double largest_finite;
  std::uint64_t non_finite;  // how many
  std::uint64_t infinities;
};

// It works on the bits, since the compiler would otherwise branch on each term.
NDFN_HOT_LOOP Survey survey_of(std::span<const double> terms) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::int64_t most = 0;
  std::uint64_t non_finite = 0;
  std::uint64_t not_below = 0;
  std::uint64_t not_above = 0;
  for (const double term : terms) {
    const std::uint64_t size = bits_of(std::fabs(term));
    const auto finite =
        static_cast<std::uint64_t>(static_cast<std::int64_t>(size - bits_of(infinity)) >> 63);
    most = std::max(most, static_cast<std::int64_t>(size & finite));
    const std::uint64_t from_mark = bits_of(term) ^ bits_of(missing_mark<double>);
    const std::uint64_t counted = ~finite & -((from_mark | -from_mark) >> 63);
    non_finite -= counted;
    not_below |= counted & (bits_of(term) ^ bits_of(-infinity));
    not_above |= counted & (bits_of(term) ^ bits_of(infinity));
  }
  return {std::bit_cast<double>(most), non_finite,
          (not_below != 0 ? above_all : 0) | (not_above != 0 ? below_all : 0)};
}

// How many bins the highest of one scale lies below that of a smaller scale.
std::size_t depth_below(double scale, double smaller) {
  return ((bits_of(scale) - bits_of(smaller)) >> 52) / bin_bits;
}

}  // namespace

Sums::Sums(std::size_t size)
    : scales_(size, first_scale), bins_(bin_count * pitch_of(size)), tallies_(size) {}

void Sums::add_rows(const double* terms, std::size_t rows, std::size_t stride) {
  constexpr std::size_t together = 4;
  if (is_new_ && rows > 0) scale_for_each(terms, size(), scales_.data());
  is_new_ = false;
  std::size_t row = 0;
  for (; row + together <= rows; row += together)
    add_few_rows<together>(terms + row * stride, stride);
  for (; row < rows; ++row) add_few_rows<1>(terms + row * stride, stride);
}

template <std::size_t Rows>
void Sums::add_few_rows(const double* terms, std::size_t stride) {
  if ((unchecked_rows_ += Rows) > terms_between_checks) {
    for (std::size_t i = 0; i < size(); ++i) relieve(i);
    unchecked_rows_ = Rows;
  }
  if (!add_fitting_columns<Rows>(terms, stride, size(), scales_.data(), bin(0), tallies_.data()) ||
      !add_non_finite_columns<Rows>(terms, stride, size(), scales_.data(), tallies_.data()))
    return;
  for (std::size_t i = 0; i < size(); ++i) {
    const double old_scale = scales_[i];
    for (std::size_t row = 0; row < Rows; ++row) {
      const double term = terms[row * stride + i];
      if (!is_finite_term(term) || std::fabs(term * old_scale) < scaled_limit) continue;
      make_room(i, term);
      Parts parts;
      parts.add(term * scales_[i]);
      for (std::size_t depth = 0; depth < bin_count; ++depth) bin(depth)[i] += parts.at(depth, 1);
      ++tallies_[i];
    }
  }
}

void Sums::add_run(std::size_t i, std::span<const double> terms) {
  is_new_ = false;
  for (std::size_t first = 0; first < terms.size(); first += terms_between_checks)
    add_piece(i, terms.subspan(first, std::min(terms_between_checks, terms.size() - first)));
}

void Sums::add_piece(std::size_t i, std::span<const double> terms) {
  if (is_finite_term(terms[0])) make_room(i, terms[0]);
  Parts parts;
  if (add_fitting_run(terms, scales_[i], parts)) {
    const Survey survey = survey_of(terms);
    tallies_[i] = (tallies_[i] + survey.non_finite) | survey.infinities;
    if (scale_for(survey.largest_finite) < scales_[i]) {
      make_room(i, survey.largest_finite);
      add_fitting_run(terms, scales_[i], parts);
    }
  }
  for (std::size_t depth = 0; depth < bin_count; ++depth)
    bin(depth)[i] += parts.at(depth, terms.size());
  tallies_[i] += parts.fitting;
  relieve(i);
}

Sums& Sums::operator+=(const Sums& other) {
  is_new_ = false;
  if (!other.excess_.empty()) excess_.resize(size());
  for (std::size_t i = 0; i < size(); ++i) {
    rescale(i, other.scales_[i]);
    const std::size_t below = depth_below(other.scales_[i], scales_[i]);
    for (std::size_t depth = below; depth < bin_count; ++depth) {
      bin(depth)[i] += other.bin(depth - below)[i];
      if (!other.excess_.empty()) excess_[i][depth] += other.excess_[i][depth - below];
    }
    tallies_[i] = (tallies_[i] + static_cast<std::uint64_t>(other.count(i))) |
                  (other.tallies_[i] & (above_all | below_all));
    relieve(i);
  }
  return *this;
}

void Sums::make_room(std::size_t i, double term) {
  rescale(i, scale_for(term));
}

// Does nothing unless the scale is smaller than the sum's.
void Sums::rescale(std::size_t i, double scale) {
  if (scale >= scales_[i]) return;
  const std::size_t below = depth_below(scales_[i], scale);
  for (std::size_t depth = bin_count; depth-- > 0;) {
    bin(depth)[i] = depth >= below ? bin(depth - below)[i] : 0;
    if (!excess_.empty()) excess_[i][depth] = depth >= below ? excess_[i][depth - below] : 0;
  }
  scales_[i] = scale;
}

// A carry into the next bin would make the result depend on when the lowest is dropped.
void Sums::relieve(std::size_t i) {
  for (std::size_t depth = 0; depth < bin_count; ++depth) {
    std::int64_t& content = bin(depth)[i];
    if (std::abs(content) < full_bin) continue;
    excess_.resize(size());
    excess_[i][depth] += content;
    content = 0;
  }
}

std::int64_t Sums::count(std::size_t i) const {
  return static_cast<std::int64_t>(tallies_[i] & ~(above_all | below_all));
}

bool Sums::has_finite_terms(std::size_t i) const {
  return (tallies_[i] & (above_all | below_all)) == 0;
}

long double Sums::value(std::size_t i) const {
  constexpr long double infinity = std::numeric_limits<long double>::infinity();
  if (has_finite_terms(i)) return finite_part(i);
  if ((tallies_[i] & below_all) == 0) return infinity;
  return (tallies_[i] & above_all) == 0 ? -infinity : std::numeric_limits<long double>::quiet_NaN();
}

// With the carries made, a step that cancels is exact.
long double Sums::finite_part(std::size_t i) const {
  const auto total_at = [&](std::size_t depth) {
    return bin(depth)[i] + (excess_.empty() ? 0 : excess_[i][depth]);
  };
  std::array<std::int64_t, bin_count> digits{};
  Int128 carried = total_at(bin_count - 1);
  for (std::size_t depth = bin_count - 1; depth > 0; --depth) {
    digits[depth] = static_cast<std::int64_t>(carried) & ((std::int64_t{1} << bin_bits) - 1);
    carried = (carried >> bin_bits) + total_at(depth - 1);
  }
  const auto low = static_cast<std::int64_t>(carried);
  long double total = low == carried ? low : static_cast<long double>(carried);
  for (std::size_t depth = 1; depth < bin_count; ++depth) total = total * 0x1p48L + digits[depth];
  return total * 0x1p-144L * (1 / scales_[i]);
}

void Sums::put_in(Message& message) const {
  message.put_all<double>(scales_);
  message.put_all<std::int64_t>(bins_);
  message.put_all<std::uint64_t>(tallies_);
  message.put(excess_.size());
  message.put_all(std::span(excess_));
  message.put(unchecked_rows_);
}

void Sums::take_from(MessageReader& message) {
  message.take_all<double>(scales_);
  message.take_all<std::int64_t>(bins_);
  message.take_all<std::uint64_t>(tallies_);
  excess_.resize(message.take<std::size_t>());
  message.take_all(std::span(excess_));
  unchecked_rows_ = message.take<std::size_t>();
  is_new_ = false;
}

}  // namespace ndfn::engine
