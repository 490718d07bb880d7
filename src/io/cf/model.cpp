#include "io/cf/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/options.hpp"
#include "base/utf8.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

bool fits_int32(const Scalar& value) {
  if (const auto* whole = std::get_if<std::uint64_t>(&value)) return *whole <= INT32_MAX;
  const auto* whole = std::get_if<std::int64_t>(&value);
  return whole != nullptr && *whole >= INT32_MIN && *whole <= INT32_MAX;
}

}  // namespace

DType type_in(Model model, DType dtype) {
  if (model == Model::plain || is_complex(dtype)) return dtype;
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

bool can_hold(Model model, const Attribute& attribute) {
  return model == Model::plain || !attribute.dtype || !is_complex(*attribute.dtype);
}

void require_array_in(Model model, DType dtype, std::string_view name) {
  const bool is_classic = model == Model::classic;
  if (is_complex(dtype) && model != Model::plain) {
    throw Error(
        "netCDF has no complex type; store the result's real() and imag(), or its abs(), or write "
        "to an HDF5 file");
  }
  if (type_in(model, dtype) != dtype) {
    throw Error(fmt::format("netCDF{} has no {}; choose another {}",
                            is_classic ? "'s classic model, which this file has," : "",
                            name_of(dtype), Option::dtype));
  }
  if (is_classic && name.find('/', 1) != std::string_view::npos)
    throw Error("netCDF's classic model, which this file has, has no groups; choose a plain name");
}

// netCDF's readers fail on a whole file that has another name in it.
void require_name_in(Model model, std::string_view name) {
  constexpr std::size_t longest = 255;
  if (model == Model::plain || (name.size() <= longest && is_utf8(name))) return;
  throw Error(
      fmt::format("a name in netCDF is at most {} bytes of UTF-8, unlike '{}'", longest, name));
}

bool has_default_fill(Model model) {
  return model != Model::plain;
}

Attribute text_attribute_in(Model model, std::string name, std::string text) {
  return {std::move(name), {std::move(text)}, true, {}, model != Model::plain};
}

Attribute fill_attribute_in(Model model, Scalar value, DType dtype) {
  return {"_FillValue", {std::move(value)}, model == Model::plain, dtype};
}

}  // namespace ndfn::io
