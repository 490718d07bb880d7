// What the --json reports share.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/array_info.hpp"
#include "io/print/text_sink.hpp"

namespace ndfn::cli {

using Json = nlohmann::ordered_json;

// One line of ASCII. Bytes of a name that are not UTF-8 become U+FFFD.
inline std::string line_of(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

inline Json json_of(const Dims& dims) {
  return std::vector<std::int64_t>(dims.begin(), dims.end());
}

inline Json json_of(double number) {
  if (std::isfinite(number)) return number;
  return std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
}

// For a value of that type, or NaN.
inline Json json_of(long double value, DType dtype) {
  if (is_floating(dtype) || std::isnan(value)) return json_of(static_cast<double>(value));
  return value < 0 ? Json(static_cast<std::int64_t>(value))
                   : Json(static_cast<std::uint64_t>(value));
}

// A complex number is its text, such as "1.5+2j".
inline Json json_of(std::complex<long double> value, DType dtype) {
  return is_complex(dtype) ? Json(io::element_text(value, dtype)) : json_of(value.real(), dtype);
}

inline Json array_json(const std::string& path, const io::ArrayInfo& array) {
  const bool sized = array.element_size != 0;
  return {
      {"path", path},
      {"name", array.name ? Json(*array.name) : Json()},
      {"dtype", array.type},
      {"shape", json_of(array.shape)},
      {"strides",
       sized ? json_of(io::byte_strides(array.shape, array.order, array.element_size)) : Json()},
      {"order", std::string(1, static_cast<char>(array.order))},
  };
}

}  // namespace ndfn::cli
