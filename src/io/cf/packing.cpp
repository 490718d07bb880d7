#include "io/cf/packing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/hot_loop.hpp"
#include "base/options.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"
#include "tensor/missing.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::io {
namespace {

using Exact = long double;

template <class Stored>
using NumberOf = std::conditional_t<std::is_arithmetic_v<Stored>, Stored, double>;

template <class Stored, class Value>
NDFN_HOT_LOOP void unpack_piece(const Stored* from, std::size_t count, const Packing& packing,
                                Value* to) {
  using Number = NumberOf<Stored>;
  const auto mark_where = [&](auto is_missing) __attribute__((always_inline)) {
    for (std::size_t i = 0; i < count; ++i)
      to[i] = is_missing(static_cast<Number>(from[i])) ? missing_mark<Value> : to[i];
  };
  // Adding -0 changes nothing, not even the sign of a zero.
  const auto scale = static_cast<Value>(packing.scale.value_or(1));
  const auto offset =
      static_cast<Value>(packing.offset.value_or(0) != 0 ? packing.offset.value_or(0) : -0.0);
  for (std::size_t i = 0; i < count; ++i)
    to[i] = static_cast<Value>(static_cast<Number>(from[i])) * scale + offset;

  if (packing.low)
    mark_where([low = static_cast<Number>(*packing.low)](Number x) { return x < low; });
  if (packing.high)
    mark_where([high = static_cast<Number>(*packing.high)](Number x) { return x > high; });
  for (const Exact value : packing.missing) {
    if (std::isnan(value)) {
      mark_where([](Number x) { return std::isnan(x); });
    } else {
      mark_where([mark = static_cast<Number>(value)](Number x) { return x == mark; });
    }
  }
}

// Each piece takes several passes, for which it stays in the nearest cache.
template <class Stored, class Value>
void unpack(const Stored* from, std::size_t count, const Packing& packing, Value* to) {
  using Number = NumberOf<Stored>;
  constexpr std::size_t piece = 2048;
  for (std::size_t first = 0; first < count; first += piece)
    unpack_piece(from + first, std::min(piece, count - first), packing, to + first);
  if (!std::integral<Stored> || sizeof(Stored) < 8 || packing.is_scaled()) return;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::fabs(to[i]) < 0x1p53 || std::isnan(to[i]) ||
        static_cast<Exact>(to[i]) == static_cast<Exact>(static_cast<Number>(from[i])))
      continue;
    throw Error(fmt::format(
        "the integer {} has no exact float64 value{}", static_cast<Number>(from[i]),
        where_offered(fmt::format("; show, stats and diff read it with {}", Option::raw))));
  }
}

Storage unpacked_storage(Storage storage, const Packing& packing) {
  const bool fits_float32 =
      is_floating(packing.dtype) && packing.dtype != DType::float64 && !packing.is_scaled();
  storage.overhead.per_element += static_cast<std::int64_t>(size_of(storage.dtype));
  storage.dtype = fits_float32 ? DType::float32 : DType::float64;
  return storage;
}

class UnpackedSource final : public Source {
 public:
  UnpackedSource(SourcePtr stored, Packing packing)
      : Source(unpacked_storage(stored->storage(), packing)),
        stored_(std::move(stored)),
        packing_(std::move(packing)) {}

  TileView read(const Box& box, Buffer& buffer) const override {
    thread_local Buffer stored_buffer;
    thread_local Buffer lined_up;
    TileView stored = stored_->read(box, stored_buffer);
    const auto count = static_cast<std::size_t>(element_count(box.count));
    if (!Layout{box.count, stored.strides}.is_contiguous(Order::c)) {
      std::byte* copy = lined_up.reserve(count * size_of(packing_.dtype));
      pack_elements(stored, box.count, size_of(packing_.dtype), Order::c, copy);
      stored = {copy, Layout::contiguous(box.count).strides};
    }
    std::byte* values = buffer.reserve(count * size_of(dtype()));
    with_type(packing_.dtype, [&]<class T>(T /*type*/) {
      const auto* from = reinterpret_cast<const T*>(stored.data);
      if constexpr (std::same_as<T, float> || std::same_as<T, Half>) {
        if (dtype() == DType::float32)
          return unpack(from, count, packing_, reinterpret_cast<float*>(values));
      }
      unpack(from, count, packing_, reinterpret_cast<double*>(values));
    });
    return {values, stored.strides};
  }

 private:
  SourcePtr stored_;
  Packing packing_;
};

}  // namespace

SourcePtr unpacked_source(SourcePtr stored, const Packing& packing) {
  return std::make_shared<UnpackedSource>(std::move(stored), packing);
}

}  // namespace ndfn::io
