#include "engine/reduce/maxima.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/hot_loop.hpp"
#include "tensor/missing.hpp"

namespace ndfn::engine {
namespace {

constexpr std::int64_t no_key = INT64_MIN;
constexpr auto nan_key = std::bit_cast<std::int64_t>(std::numeric_limits<double>::quiet_NaN());

// Reverses the order of the negative numbers. It is its own inverse.
[[gnu::always_inline]] inline std::int64_t in_order(std::int64_t bits) {
  return bits ^ (bits >> 63 & INT64_MAX);
}

// All bits are set for a term, and none for the mark. Masks keep the loops free of branches.
[[gnu::always_inline]] inline std::int64_t presence_of(double term) {
  const auto other =
      std::bit_cast<std::uint64_t>(term) ^ std::bit_cast<std::uint64_t>(missing_mark<double>);
  return static_cast<std::int64_t>(other | -other) >> 63;
}

[[gnu::always_inline]] inline std::int64_t key_of(double term) {
  constexpr auto infinity = std::bit_cast<std::int64_t>(std::numeric_limits<double>::infinity());
  const auto bits = std::bit_cast<std::int64_t>(term);
  const std::int64_t if_nan = (infinity - (bits & INT64_MAX)) >> 63;
  const std::int64_t key = (in_order(bits) & ~if_nan) | (nan_key & if_nan);
  return (key & presence_of(term)) | (no_key & ~presence_of(term));
}

NDFN_HOT_LOOP void raise_each(const double* terms, std::size_t size, std::int64_t* keys,
                              std::int64_t* counts) {
  NDFN_NO_OVERLAP
  for (std::size_t i = 0; i < size; ++i) {
    const double term = terms[i];
    keys[i] = std::max(keys[i], key_of(term));
    counts[i] -= presence_of(term);
  }
}

NDFN_HOT_LOOP void raise_one(std::span<const double> terms, std::int64_t& key,
                             std::int64_t& count) {
  std::int64_t most = key;
  std::int64_t taken = 0;
  for (const double term : terms) {
    most = std::max(most, key_of(term));
    taken -= presence_of(term);
  }
  key = most;
  count += taken;
}

}  // namespace

Maxima::Maxima(std::size_t size) : keys_(size, no_key), counts_(size) {}

void Maxima::add_rows(const double* terms, std::size_t rows, std::size_t stride) {
  for (std::size_t row = 0; row < rows; ++row)
    raise_each(terms + row * stride, size(), keys_.data(), counts_.data());
}

void Maxima::add_run(std::size_t i, std::span<const double> terms) {
  raise_one(terms, keys_[i], counts_[i]);
}

Maxima& Maxima::operator+=(const Maxima& other) {
  for (std::size_t i = 0; i < size(); ++i) {
    keys_[i] = std::max(keys_[i], other.keys_[i]);
    counts_[i] += other.counts_[i];
  }
  return *this;
}

bool Maxima::has_finite_terms(std::size_t i) const {
  return std::isfinite(value(i));
}

double Maxima::value(std::size_t i) const {
  return std::bit_cast<double>(in_order(keys_[i]));
}

void Maxima::put_in(Message& message) const {
  message.put_all<std::int64_t>(keys_);
  message.put_all<std::int64_t>(counts_);
}

void Maxima::take_from(MessageReader& message) {
  message.take_all<std::int64_t>(keys_);
  message.take_all<std::int64_t>(counts_);
}

}  // namespace ndfn::engine
