#include "io/cf/model.hpp"

#include <algorithm>

namespace ndfn::io {
namespace {

bool fits_int32(const Scalar& value) {
  if (const auto* whole = std::get_if<std::uint64_t>(&value)) return *whole <= INT32_MAX;
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr && *whole >= INT32_MIN && *whole <= INT32_MAX;
}

}  // namespace

DType type_in(Model model, DType dtype) {
  if (model == Model::hdf5) return dtype;
  if (dtype == DType::boolean) return DType::int8;
  if (dtype == DType::float16) return DType::float32;
  if (model == Model::netcdf) return dtype;
  if (dtype == DType::uint8) return DType::int16;
  if (dtype == DType::uint16) return DType::int32;
  return dtype == DType::uint32 || size_of(dtype) == 8 ? DType::float64 : dtype;
}

Attribute attribute_in(Model model, Attribute attribute) {
  std::vector<Scalar>& values = attribute.values;
  if (values.empty() || !std::holds_alternative<std::string>(values[0])) {
    const bool is_real = !values.empty() && std::holds_alternative<double>(values[0]);
    const DType own = attribute.dtype.value_or(is_real ? DType::float64 : DType::int64);
    const DType fitted = type_in(model, own);
    if (fitted == own) return attribute;
    const bool is_small =
        fitted == DType::float64 && std::all_of(values.begin(), values.end(), fits_int32);
    attribute.dtype = is_small ? DType::int32 : fitted;
    return attribute;
  }
  if (model != Model::classic) return attribute;
  std::string lines = std::get<std::string>(values[0]);
  for (std::size_t i = 1; i < values.size(); ++i)
    lines.append("\n").append(std::get<std::string>(values[i]));
  return {attribute.name, {lines}, true, {}, true};
}

}  // namespace ndfn::io
