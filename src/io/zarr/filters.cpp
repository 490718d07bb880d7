// Each does the arithmetic of numcodecs in the same types, so that the values have the same bits.
#include "io/zarr/filters.hpp"

#include <array>
#include <cmath>

#include "tensor/convert.hpp"
#include "tensor/copy.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::io::zarr {
namespace {

constexpr std::size_t filter_batch = 1024;

// As NumPy casts them: the low bits stay.
void cast_integers(DType from_type, const std::byte* from, std::size_t count, DType to_type,
                   bool accumulates, std::byte* to) {
  std::array<std::uint64_t, filter_batch> wide{};
  std::uint64_t sum = 0;
  for (std::size_t first = 0; first < count; first += filter_batch) {
    const std::size_t length = std::min(filter_batch, count - first);
    with_type(from_type, [&]<class T>(T /*type*/) {
      if constexpr (std::integral<T>)
        std::copy_n(reinterpret_cast<const T*>(from) + first, length, wide.begin());
    });
    for (std::size_t i = 0; accumulates && i < length; ++i) wide[i] = sum += wide[i];
    with_type(to_type, [&]<class T>(T /*type*/) {
      if constexpr (std::integral<T>) {
        std::transform(wide.begin(), wide.begin() + length, reinterpret_cast<T*>(to) + first,
                       [](std::uint64_t x) { return static_cast<T>(x); });
      }
    });
  }
}

double rounded_as(double value, DType dtype) {
  if (dtype == DType::float16) return static_cast<double>(Half::nearest_to(value));
  return dtype == DType::float32 ? static_cast<float>(value) : value;
}

void undo_filter(const ValueFilter& filter, const std::byte* from, std::size_t count,
                 std::byte* to) {
  using enum ValueFilter::Kind;
  const DType encoded = filter.encoded.dtype;
  const DType decoded = filter.decoded.dtype;
  const auto is_integer = [](DType dtype) {
    return kind_of(dtype) == 'i' || kind_of(dtype) == 'u';
  };
  if (is_integer(encoded) && is_integer(decoded) && filter.kind != scale_offset)
    return cast_integers(encoded, from, count, decoded, filter.kind == delta, to);
  const DType of_sums = size_of(encoded) > size_of(decoded) ? encoded : decoded;
  const double scale = rounded_as(filter.scale, encoded);
  const double offset = rounded_as(filter.offset, encoded);
  std::array<double, filter_batch> values{};
  double sum = -0.0;
  for (std::size_t first = 0; first < count; first += filter_batch) {
    const std::size_t length = std::min(filter_batch, count - first);
    to_double(encoded, from + first * size_of(encoded), length, values.data());
    for (double& value : std::span(values).first(length)) {
      if (filter.kind == delta) value = sum = rounded_as(sum + value, of_sums);
      if (filter.kind == scale_offset)
        value = rounded_as(rounded_as(value / scale, encoded) + offset, encoded);
      if (is_integer(decoded)) value = std::trunc(value);
    }
    store_as(values.data(), length, decoded, to + first * size_of(decoded));
  }
}

}  // namespace

void undo_filters(std::span<const ValueFilter> filters, std::byte* encoded, std::size_t count,
                  std::byte* to) {
  thread_local std::array<Buffer, 2> between;
  const StoredNumber& stored = filters.back().encoded;
  if (stored.swapped) swap_bytes(encoded, count, stored.size());
  for (std::size_t i = filters.size(); i-- > 0;) {
    std::byte* decoded = i == 0 ? to : between[i % 2].reserve(count * filters[i].decoded.size());
    undo_filter(filters[i], encoded, count, decoded);
    encoded = decoded;
  }
}

std::int64_t filtering_bytes(std::int64_t count) {
  return 2 * count * std::int64_t{sizeof(double)};
}

}  // namespace ndfn::io::zarr
