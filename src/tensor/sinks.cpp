#include "tensor/sinks.hpp"

#include <cstring>

#include "tensor/copy.hpp"
#include "tensor/words.hpp"

namespace ndfn {
namespace {

struct Assign {
  template <class T>
  void operator()(const T& value, T& element) const {
    element = value;
  }
};

struct Accumulate {
  template <class Given, class T>
  void operator()(Given value, T& element) const {
    element = static_cast<T>(static_cast<Given>(element) + value);
  }
};

// Calls `put` with each element of a tile, as a Given, and its place in memory, as a Stored.
template <class Stored, class Given, class Put>
class MemorySink final : public Sink {
 public:
  MemorySink(DType given, std::byte* base, const Layout& layout, bool in_place = false)
      : Sink(given, layout.shape, order_of(layout).value_or(Order::c), false, true),
        first_(reinterpret_cast<Stored*>(base) + layout.offset),
        strides_(layout.strides),
        in_place_(in_place) {}

  [[nodiscard]] std::byte* place_of(const Box& box) override {
    if (!in_place_ || !Layout{box.count, strides_}.is_contiguous(order())) return nullptr;
    return reinterpret_cast<std::byte*>(first_ + dot(box.start, strides_));
  }

  void write(const Box& box, const std::byte* data) override {
    if (data == place_of(box)) return;
    const auto* from = reinterpret_cast<const Given*>(data);
    const Rows rows(box.count, strides_, order());
    rows.for_each([&, length = rows.length, stride = rows.stride](std::int64_t offset) {
      Stored* row = first_ + dot(box.start, strides_) + offset;
      if (std::is_same_v<Put, Assign> && stride == 1) {
        std::memcpy(static_cast<void*>(row), from,
                    static_cast<std::size_t>(length) * sizeof(Stored));
      } else {
        for (std::int64_t i = 0; i < length; ++i) Put{}(from[i], row[i * stride]);
      }
      from += length;
    });
  }

  void write_some(const Box& box, const std::byte* data,
                  std::span<const std::uint32_t> positions) override {
    if (data == place_of(box)) return;
    const auto* from = reinterpret_cast<const Given*>(data);
    const Rows rows(box.count, strides_, order());
    auto next = positions.begin();
    std::int64_t row_start = 0;
    rows.for_each([&](std::int64_t offset) {
      Stored* row = first_ + dot(box.start, strides_) + offset;
      for (; next != positions.end() && *next < row_start + rows.length; ++next) {
        Put{}(from[*next], row[(*next - row_start) * rows.stride]);
      }
      row_start += rows.length;
    });
  }

 private:
  Stored* first_;
  Dims strides_;
  bool in_place_;
};

}  // namespace

std::unique_ptr<Sink> memory_sink(DType dtype, std::byte* base, const Layout& layout,
                                  bool in_place) {
  return with_word(size_of(dtype), [&]<class T>(T /*word*/) -> std::unique_ptr<Sink> {
    return std::make_unique<MemorySink<T, T, Assign>>(dtype, base, layout, in_place);
  });
}

std::unique_ptr<Sink> adding_sink(DType dtype, std::byte* base, const Layout& layout) {
  const auto sink = [&]<class Stored, class Given>(Stored, Given) -> std::unique_ptr<Sink> {
    return std::make_unique<MemorySink<Stored, Given, Accumulate>>(dtype_of<Given>, base, layout);
  };
  using Complex = std::complex<double>;
  if (is_complex(dtype)) {
    return dtype == DType::complex64 ? sink(std::complex<float>{}, Complex{})
                                     : sink(Complex{}, Complex{});
  }
  return dtype == DType::float32 ? sink(float{}, double{}) : sink(double{}, double{});
}

}  // namespace ndfn
