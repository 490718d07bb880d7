// The numbers of a coordinate variable, as they are meant.
#pragma once

#include "io/cf/grid.hpp"
#include "io/cf/packing.hpp"

namespace ndfn::io {

// 64-bit integers, such as times in nanoseconds, need more than a double.
using Exact = long double;

// They are unpacked, with NaN for a missing one.
class Meaning {
 public:
  explicit Meaning(const Variable& variable);

  [[nodiscard]] bool is_whole() const { return !is_floating(packing_.dtype) && !is_rounded(); }
  // Whether it holds no more than float32 does.
  [[nodiscard]] bool is_rounded() const {
    return packing_.is_scaled() || (is_floating(packing_.dtype) && size_of(packing_.dtype) < 8);
  }

  [[nodiscard]] std::string text_of(Exact value) const;

  // In C order.
  [[nodiscard]] std::vector<Exact> values_in(const Box& box) const;

  // For a variable of one axis: visits each position with its value, in order.
  template <class Visit>
  void for_each(Visit visit) const {
    constexpr std::int64_t batch = 1 << 14;
    const std::int64_t length = source_->shape()[0];
    for (std::int64_t position = 0; position < length;) {
      for (const Exact value : values_in({{position}, {std::min(batch, length - position)}, {1}}))
        visit(position++, value);
    }
  }

 private:
  SourcePtr source_;
  Packing packing_;
};

// The first and last values of a variable of one axis that is not empty. Times are dates, and any
// other numbers are followed by their units.
struct Ends {
  std::string first;
  std::string last;
  std::string units{};

  // As in "-90 to 90 degrees_north".
  [[nodiscard]] std::string text() const;
};

Ends ends_of(const Variable& variable);

}  // namespace ndfn::io
