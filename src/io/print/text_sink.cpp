#include "io/print/text_sink.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "ndfn/error.hpp"
#include "tensor/copy.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::io {
namespace {

constexpr std::int64_t unabbreviated_limit = 1000;
constexpr std::int64_t most_gathered = 1 << 20;
constexpr std::size_t flush_bytes = 64 << 10;

template <class T, class... Options>
void append_chars(std::string& text, T value, Options... options) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value, options...).ptr);
}

// Whole numbers may be counts or IDs, so they get no exponent where the type holds every one.
template <class T>
void append_number(std::string& text, T value) {
  if constexpr (std::floating_point<T>) {
    if (std::fabs(value) <= 2 / std::numeric_limits<T>::epsilon() && value == std::rint(value))
      return append_chars(text, value, std::chars_format::fixed);
  }
  append_chars(text, value);
}

// Rounding would spoil a position or a time. Large float32 numbers are all whole, and so are not
// meant.
template <class T>
bool is_count(T value) {
  if constexpr (std::same_as<T, double>)
    return std::fabs(value) < 1e15 && value == std::rint(value);
  return false;
}

// The standard library has no shortest form for float16, and five digits always suffice.
void append_half(std::string& text, Half half) {
  for (int precision = 1;; ++precision) {
    std::string digits;
    append_chars(digits, static_cast<double>(half), std::chars_format::general, precision);
    double rounded = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), rounded);
    if (precision == 5 || Half::nearest_to(rounded).bits == half.bits) {
      return append_number(text, rounded);
    }
  }
}

template <class T>
void append_element(std::string& text, T element, int digits = 0) {
  if constexpr (std::same_as<T, StoredBool>) {
    text += element.byte != 0 ? '1' : '0';
  } else if (std::isnan(static_cast<double>(element))) {
    text += "nan";
  } else if (!std::integral<T> && digits > 0 && !is_count(element)) {
    append_chars(text, static_cast<double>(element), std::chars_format::general, digits);
  } else if constexpr (std::same_as<T, Half>) {
    append_half(text, element);
  } else {
    append_number(text, element);
  }
}

template <class T>
void append_element(std::string& text, std::complex<T> element, int digits = 0) {
  append_element(text, element.real(), digits);
  if (!std::signbit(element.imag()) || std::isnan(element.imag())) text += '+';
  append_element(text, element.imag(), digits);
  text += 'j';
}

template <class Action>
void with_any_type(DType dtype, Action action) {
  if (!is_complex(dtype)) return with_type(dtype, action);
  dtype == DType::complex64 ? action(std::complex<float>{}) : action(std::complex<double>{});
}

// A number has about three characters for each byte, and a growing string takes twice its length.
Storage text_storage(DType dtype, const Dims& shape) {
  const auto characters = static_cast<std::int64_t>(3 * size_of(dtype) + 3);
  return {dtype, Layout::contiguous(shape), {}, true, false, {.per_element = 2 * characters}};
}

// Threads make their tiles' text at once, and take turns to print it.
class TextSink final : public Sink {
 public:
  TextSink(FilePtr out, DType dtype, const Dims& shape, bool abbreviated, int digits)
      : Sink(text_storage(dtype, shape), Order::c),
        out_(std::move(out)),
        shape_(shape.empty() ? Dims{1} : shape),
        abbreviated_(abbreviated),
        digits_(digits) {}

  void write(const Box& box, const std::byte* data) override {
    write_in_turn(box, data, [](const auto& action) { action(); });
  }

  void write_in_turn(const Box& box, const std::byte* data, const InTurn& in_turn) override {
    std::string text;
    Dims position = box.start.empty() ? Dims{0} : box.start;
    with_any_type(storage().dtype, [&]<class T>(T /*type*/) {
      const auto count = static_cast<std::size_t>(element_count(box.count));
      for (const T element : std::span(reinterpret_cast<const T*>(data), count)) {
        if (!abbreviated_ || shows(position, text)) {
          append_element(text, element, digits_);
          text += position[shape_.size() - 1] + 1 == shape_[shape_.size() - 1] ? '\n' : ' ';
        }
        advance(position, shape_);
      }
    });
    in_turn([&] {
      text_ += text;
      if (text_.size() >= flush_bytes) finish();
    });
  }

  void finish() override {
    with_context("standard output", [this] { out_->write(bytes_of(text_)); });
    text_.clear();
  }

 private:
  // Adds dots where elements are left out.
  bool shows(const Dims& position, std::string& text) const {
    const std::size_t last = shape_.size() - 1;
    for (std::size_t axis = 0; axis <= last; ++axis) {
      if (position[axis] < edge_items || position[axis] >= shape_[axis] - edge_items) continue;
      const bool starts_gap =
          position[axis] == edge_items && std::all_of(position.begin() + axis + 1, position.end(),
                                                      [](std::int64_t i) { return i == 0; });
      if (starts_gap) text += axis == last ? "... " : "...\n";
      return false;
    }
    return true;
  }

  FilePtr out_;
  Dims shape_;
  bool abbreviated_;
  int digits_;
  std::string text_;
};

}  // namespace

std::string element_text(long double value, DType dtype) {
  if (std::isnan(value)) return "nan";
  std::string text;
  with_type(dtype, [&]<class T>(T /*type*/) {
    if constexpr (std::same_as<T, Half>) {
      append_half(text, Half::nearest_to(static_cast<double>(value)));
    } else {
      append_number(text, static_cast<std::conditional_t<std::is_class_v<T>, int, T>>(value));
    }
  });
  return text;
}

std::string element_text(std::complex<long double> value, DType dtype) {
  if (!is_complex(dtype)) return element_text(value.real(), dtype);
  std::string text;
  dtype == DType::complex64 ? append_element(text, std::complex<float>(value))
                            : append_element(text, std::complex<double>(value));
  return text;
}

void append_stored(std::string& text, DType dtype, const std::byte* element, int digits) {
  with_any_type(dtype, [&]<class T>(T /*type*/) {
    append_element(text, *reinterpret_cast<const T*>(element), digits);
  });
}

bool is_long(const Dims& shape) {
  return element_count(shape) > unabbreviated_limit;
}

// The corners are gathered, with one more position of each long axis to stand for the rest.
SourcePtr visible_part(const SourcePtr& source) {
  const Dims& whole = source->shape();
  Dims shape;
  Dims corners;
  for (const std::int64_t length : whole) {
    shape.push_back(std::min(length, 2 * edge_items + 1));
    corners.push_back(length > 2 * edge_items + 1 ? 2 : 1);
  }
  if (source->storage().sequential || element_count(shape) > most_gathered) return source;
  const std::size_t size = size_of(source->dtype());
  const Layout layout = Layout::contiguous(shape);
  const auto owner = std::make_shared<Buffer>();
  std::byte* gathered = owner->reserve(static_cast<std::size_t>(element_count(shape)) * size);
  const auto sink = memory_sink(source->dtype(), gathered, layout);
  Buffer buffer;
  Buffer packed;
  Dims corner = Dims::filled(shape.size(), 0);
  do {
    Box to = Box::whole(shape);
    Box from = to;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      if (corners[axis] == 1) continue;
      from.count[axis] = to.count[axis] = edge_items + corner[axis];
      to.start[axis] = corner[axis] * edge_items;
      from.start[axis] = corner[axis] * (whole[axis] - edge_items - 1);
    }
    std::byte* data = packed.reserve(static_cast<std::size_t>(element_count(to.count)) * size);
    pack_elements(source->read(from, buffer), to.count, size, sink->order(), data);
    sink->write(to, data);
  } while (advance(corner, corners));
  return memory_source(source->dtype(), gathered, layout, owner);
}

std::unique_ptr<Sink> text_sink(FilePtr out, DType dtype, const Dims& shape, bool abbreviated,
                                int digits) {
  return std::make_unique<TextSink>(std::move(out), dtype, shape, abbreviated, digits);
}

}  // namespace ndfn::io
