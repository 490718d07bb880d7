#include "io/packing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ndfn/error.hpp"
#include "tensor/copy.hpp"
#include "tensor/missing.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::io {
namespace {

using Exact = long double;

std::optional<Exact> number_in(const Scalar& value) {
  return std::visit(
      []<class T>(const T& held) -> std::optional<Exact> {
        if constexpr (std::is_arithmetic_v<T>) return held;
        return std::nullopt;
      },
      value);
}

bool is_value_of(Exact number, DType dtype) {
  if (dtype == DType::float16)
    return std::isnan(number) || static_cast<double>(Half::nearest_to(number)) == number;
  if (dtype == DType::float32) return std::isnan(number) || static_cast<float>(number) == number;
  if (dtype == DType::float64) return true;
  const Exact range = std::ldexp(Exact{1}, 8 * static_cast<int>(size_of(dtype)));
  const Exact lowest = kind_of(dtype) == 'i' ? -range / 2 : 0;
  return number == std::floor(number) && number >= lowest && number < lowest + range;
}

// Reads attributes that hold stored values.
class StoredValues {
 public:
  StoredValues(std::span<const Attribute> attributes, DType stored, Packing& packing)
      : attributes_(attributes), stored_(stored), packing_(packing) {}

  // Empty if it is absent or unusable.
  std::vector<Exact> operator()(const std::string& name) {
    const Attribute* attribute = find_attribute(attributes_, name);
    if (attribute == nullptr) return {};
    std::vector<Exact> numbers;
    for (const Scalar& value : attribute->values) {
      const std::optional<Exact> number = number_in(value);
      if (!number || !is_value_of(*number, stored_)) {
        packing_.ignored.push_back(name);
        return {};
      }
      const bool wraps = packing_.dtype != stored_ && *number < 0;
      numbers.push_back(*number +
                        (wraps ? std::ldexp(Exact{1}, 8 * static_cast<int>(size_of(stored_))) : 0));
    }
    return numbers;
  }

 private:
  std::span<const Attribute> attributes_;
  DType stored_;
  Packing& packing_;
};

std::optional<double> factor_of(std::span<const Attribute> attributes, const std::string& name,
                                Packing& packing) {
  const Attribute* attribute = find_attribute(attributes, name);
  if (attribute == nullptr) return std::nullopt;
  const auto number =
      attribute->values.size() == 1 ? number_in(attribute->values[0]) : std::nullopt;
  if (!number) packing.ignored.push_back(name);
  return number;
}

template <class Stored, class Value>
void unpack(const Stored* from, std::size_t count, const Packing& packing, Value* to) {
  using Number = std::conditional_t<std::is_arithmetic_v<Stored>, Stored, double>;
  const auto mark_where = [&](auto is_gap) {
    for (std::size_t i = 0; i < count; ++i)
      to[i] = is_gap(static_cast<Number>(from[i])) ? missing_mark<Value> : to[i];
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
      mark_where([gap = static_cast<Number>(value)](Number x) { return x == gap; });
    }
  }
  if (!std::integral<Stored> || sizeof(Stored) < 8 || packing.is_scaled()) return;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::fabs(to[i]) < 0x1p53 || std::isnan(to[i]) ||
        static_cast<Exact>(to[i]) == static_cast<Exact>(static_cast<Number>(from[i])))
      continue;
    throw Error(fmt::format(
        "the integer {} has no exact float64 value; show, stats and diff read it with --raw",
        static_cast<Number>(from[i])));
  }
}

Storage unpacked_storage(Storage storage, const Packing& packing) {
  const bool narrow =
      is_floating(packing.dtype) && packing.dtype != DType::float64 && !packing.is_scaled();
  storage.dtype = narrow ? DType::float32 : DType::float64;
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

std::optional<Scalar> default_fill(DType dtype) {
  if (dtype == DType::boolean || dtype == DType::float16) return std::nullopt;
  if (is_floating(dtype)) return 0x1.ep122;
  const std::size_t bits = 8 * size_of(dtype);
  const std::uint64_t largest = (UINT64_MAX >> (64 - bits)) - (bits == 64 ? 1 : 0);
  if (kind_of(dtype) == 'u') return largest;
  return -static_cast<std::int64_t>(largest / 2) + (bits == 64 ? 1 : 0);
}

Packing packing_of(std::span<const Attribute> attributes, DType stored, bool uses_default_fill) {
  Packing packing{stored};
  if (stored == DType::boolean) return packing;
  const auto marked = text_attribute(attributes, "_Unsigned");
  if (kind_of(stored) == 'i' && (marked == "true" || marked == "True"))
    packing.dtype = parse_dtype(std::string("u").append(name_of(stored)));

  StoredValues values(attributes, stored, packing);
  packing.missing = values("_FillValue");
  // netCDF4-python compares the signed default with the unsigned values, which never equal it.
  if (const auto fill = default_fill(stored);
      fill && uses_default_fill && packing.missing.empty() && packing.dtype == stored) {
    packing.missing.push_back(number_in(*fill).value());
  }
  for (const Exact value : values("missing_value")) {
    if (std::count(packing.missing.begin(), packing.missing.end(), value) == 0)
      packing.missing.push_back(value);
  }
  if (const auto range = values("valid_range"); range.size() == 2) {
    packing.low = range[0];
    packing.high = range[1];
  } else {
    if (const auto low = values("valid_min"); !low.empty()) packing.low = low[0];
    if (const auto high = values("valid_max"); !high.empty()) packing.high = high[0];
  }
  packing.scale = factor_of(attributes, "scale_factor", packing);
  packing.offset = factor_of(attributes, "add_offset", packing);
  return packing;
}

SourcePtr unpacked_source(SourcePtr stored, const Packing& packing) {
  return std::make_shared<UnpackedSource>(std::move(stored), packing);
}

}  // namespace ndfn::io
