// netCDF's conventions for packed and missing values. docs/netcdf.md gives the rules.
#pragma once

#include "io/attribute.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

// The limits and the missing values are stored values, after `_Unsigned` is applied. A long double
// holds those of every type.
struct Packing {
  DType dtype;  // as stored, but for what `_Unsigned` says of its sign
  std::vector<long double> missing{};
  std::optional<long double> low{}, high{};
  std::optional<double> scale{}, offset{};
  std::vector<std::string> ignored{};  // attributes that no stored value can match

  [[nodiscard]] bool is_scaled() const { return scale.value_or(1) != 1 || offset.value_or(0) != 0; }
  [[nodiscard]] bool has_missing() const { return !missing.empty() || low || high; }
};

// What netCDF stores for an element that was never written. Bool and float16 have none.
std::optional<Scalar> default_fill(DType dtype);

// With `uses_default_fill`, that value is missing unless there is a _FillValue or the type has one
// byte. Throws for a scale or an offset that cannot be applied.
Packing packing_of(std::span<const Attribute> attributes, DType stored, bool uses_default_fill);

[[noreturn]] void refuse_factor(std::string_view name);

// Gives float64, or float32 for shorter floats that are not scaled, with the mark of
// tensor/missing.hpp where an element is missing.
SourcePtr unpacked_source(SourcePtr stored, const Packing& packing);

}  // namespace ndfn::io
