#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/message.hpp"

namespace ndfn::engine {

// A row of greatest values, with the interface of Sums. NaN is greater than any number, and 0 than
// -0, so the order of the terms does not show.
class Maxima {
 public:
  static constexpr std::int64_t bytes_each = 16;

  explicit Maxima(std::size_t size);

  void add_rows(const double* terms, std::size_t rows, std::size_t stride);
  void add_run(std::size_t i, std::span<const double> terms);
  Maxima& operator+=(const Maxima& other);

  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] std::int64_t count(std::size_t i) const { return counts_[i]; }
  [[nodiscard]] bool has_finite_terms(std::size_t i) const;  // as far as the greatest shows
  [[nodiscard]] double value(std::size_t i) const;

  void put_in(Message& message) const;
  void take_from(MessageReader& message);

 private:
  std::vector<std::int64_t> keys_;  // integers in the order of the values
  std::vector<std::int64_t> counts_;
};

}  // namespace ndfn::engine
