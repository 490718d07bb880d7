#include "io/text_sink.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include "ndfn/error.hpp"
#include "tensor/convert.hpp"
#include "tensor/copy.hpp"

namespace ndfn::io {
namespace {

constexpr std::int64_t unabbreviated_limit = 1000;
constexpr std::int64_t edge_items = 3;
constexpr std::size_t flush_bytes = 64 << 10;

template <class T>
T load(const std::byte* element) {
  T value;
  std::memcpy(&value, element, sizeof value);
  return value;
}

template <class T, class... Options>
void append_number(std::string& text, T value, Options... options) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value, options...).ptr);
}

// The standard library has no shortest form for float16, and five digits always suffice.
void append_half(std::string& text, Half half) {
  for (int precision = 1;; ++precision) {
    std::string digits;
    append_number(digits, static_cast<double>(half), std::chars_format::general, precision);
    double rounded = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), rounded);
    if (precision == 5 || Half::nearest_to(rounded).bits == half.bits) {
      return append_number(text, rounded);
    }
  }
}

void append_element(std::string& text, DType dtype, const std::byte* element) {
  if (dtype == DType::int64) return append_number(text, load<std::int64_t>(element));
  if (dtype == DType::uint64) return append_number(text, load<std::uint64_t>(element));
  double value = 0;
  widen(dtype, element, 1, &value);
  if (std::isnan(value)) {
    text += "nan";
  } else if (!is_floating(dtype)) {
    append_number(text, static_cast<std::int64_t>(value));
  } else if (dtype == DType::float16) {
    append_half(text, load<Half>(element));
  } else if (dtype == DType::float32) {
    append_number(text, load<float>(element));
  } else {
    append_number(text, value);
  }
}

class TextSink final : public Sink {
 public:
  TextSink(FilePtr out, DType dtype, const Dims& shape, bool abbreviated)
      : Sink(dtype, shape, Order::c, true),
        out_(std::move(out)),
        shape_(shape.empty() ? Dims{1} : shape),
        position_(Dims::filled(shape_.size(), 0)),
        abbreviated_(abbreviated && element_count(shape) > unabbreviated_limit) {}

  void write(const Box& box, const std::byte* data) override {
    for (std::int64_t left = element_count(box.count); left > 0; --left) {
      append_next(data);
      data += size_of(storage().dtype);
      advance(position_, shape_);
      if (text_.size() >= flush_bytes) finish();
    }
  }

  void finish() override {
    with_context("standard output", [this] { out_->write(bytes_of(text_)); });
    text_.clear();
  }

 private:
  void append_next(const std::byte* element) {
    const std::size_t last = shape_.size() - 1;
    for (std::size_t axis = 0; abbreviated_ && axis <= last; ++axis) {
      if (position_[axis] < edge_items || position_[axis] >= shape_[axis] - edge_items) continue;
      auto* inner = position_.begin() + axis + 1;
      const bool starts_gap =
          position_[axis] == edge_items &&
          std::all_of(inner, position_.end(), [](std::int64_t i) { return i == 0; });
      if (starts_gap) text_ += axis == last ? "... " : "...\n";
      return;
    }
    append_element(text_, storage().dtype, element);
    text_ += position_[last] + 1 == shape_[last] ? '\n' : ' ';
  }

  FilePtr out_;
  Dims shape_;
  Dims position_;
  bool abbreviated_;
  std::string text_;
};

}  // namespace

std::unique_ptr<Sink> text_sink(FilePtr out, DType dtype, const Dims& shape, bool abbreviated) {
  return std::make_unique<TextSink>(std::move(out), dtype, shape, abbreviated);
}

}  // namespace ndfn::io
