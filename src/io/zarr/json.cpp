// While it is in memory, a number that is not finite is a string that begins with a mark.
#include "io/zarr/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "ndfn/error.hpp"

namespace ndfn::io::zarr {
namespace {

constexpr std::string_view mark = "\x01number:";
constexpr std::string_view quoted_mark = "\"\\u0001number:";
constexpr std::array<std::string_view, 3> bare_words{"NaN", "Infinity", "-Infinity"};
constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Past its closing quote, or the end of the text.
std::size_t end_of_string(std::string_view text, std::size_t quote) {
  std::size_t at = quote + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// It also checks the limits, before the parser spends anything.
std::string as_strict_json(std::string_view text) {
  std::string strict;
  std::vector<std::size_t> members{0};  // of each open bracket
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    const auto* word =
        std::ranges::find_if(bare_words, [&](auto w) { return text.substr(at).starts_with(w); });
    if (word != bare_words.end()) {
      strict.append(quoted_mark).append(*word).append("\"");
      at += word->size();
      continue;
    }
    const std::size_t end = c == '"' ? end_of_string(text, at) : at + 1;
    strict += text.substr(at, end - at);
    at = end;
    if (c == '{' || c == '[') members.push_back(0);
    if ((c == '}' || c == ']') && members.size() > 1) members.pop_back();
    if (members.size() > deepest_nesting + 1)
      throw Error(fmt::format("it is nested beyond the limit of {} levels", deepest_nesting));
    if (c == ':' && ++members.back() > most_members)
      throw Error(fmt::format("an object in it is over the limit of {} members", most_members));
  }
  return strict;
}

std::optional<Scalar> scalar_of(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX)
    return json.get<std::uint64_t>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (const auto number = number_of(json)) return *number;
  return json.is_string() ? std::optional<Scalar>(json.get<std::string>()) : std::nullopt;
}

std::optional<Attribute> attribute_of(const std::string& name, const Json& json) {
  Attribute attribute{name, {}, !json.is_array(), {}, json.is_string() && !number_of(json)};
  if (json.is_object() || json.is_null()) return std::nullopt;
  for (const Json& item : json) {
    const std::optional<Scalar> value = scalar_of(item);
    if (!value) return std::nullopt;
    attribute.values.push_back(*value);
  }
  const auto is_like_first = [&](const Scalar& value) {
    return value.index() == attribute.values[0].index();
  };
  if (std::ranges::all_of(attribute.values, is_like_first)) return attribute;
  attribute.values.clear();
  for (const Json& item : json) {
    const std::optional<double> number = number_of(item);
    if (!number) return std::nullopt;
    attribute.values.emplace_back(*number);
  }
  return attribute;
}

}  // namespace

Json parse_object(std::string_view text) {
  Json json = Json::parse(as_strict_json(text), nullptr, false);
  if (json.is_discarded()) throw Error("it is not valid JSON");
  if (!json.is_object()) throw Error("it is not a JSON object");
  return json;
}

std::string text_of(const Json& json) {
  const std::string strict = json.dump(2, ' ', true, Json::error_handler_t::replace);
  std::string text;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = strict.find('"', at)) != std::string::npos;) {
    const std::size_t start = std::exchange(at, end_of_string(strict, at));
    const std::string_view quoted = std::string_view(strict).substr(start, at - start - 1);
    if (!quoted.starts_with(quoted_mark) ||
        std::ranges::count(bare_words, quoted.substr(quoted_mark.size())) == 0 || strict[at] == ':')
      continue;
    text.append(strict, done, start - done).append(quoted.substr(quoted_mark.size()));
    done = at;
  }
  return text.append(strict, done) + "\n";
}

const Json& member(const Json& json, const char* key) {
  static const Json absent;
  const auto found = json.find(key);
  return found != json.end() ? *found : absent;
}

Json json_of_number(double number) {
  if (std::isfinite(number)) return number;
  return std::string(mark).append(bare_words[std::isnan(number) ? 0 : number > 0 ? 1 : 2]);
}

std::optional<double> number_of(const Json& json) {
  if (json.is_number()) return json.get<double>();
  for (const double number : {double{NAN}, HUGE_VAL, -HUGE_VAL}) {
    if (json.is_string() && json == json_of_number(number)) return number;
  }
  return std::nullopt;
}

std::vector<Attribute> attributes_in(const Json& object) {
  std::vector<Attribute> attributes;
  if (!object.is_object()) return attributes;
  for (const auto& item : object.items()) {
    if (auto attribute = attribute_of(item.key(), item.value()))
      attributes.push_back(std::move(*attribute));
  }
  return attributes;
}

// netCDF makes a list of every number, which xarray reads as the number alone.
Json json_of(const Attribute& attribute) {
  Json values = Json::array();
  const auto add = [&]<class T>(const T& value) {
    if constexpr (ComplexElement<T>) {
      values.push_back(Json::array({json_of_number(value.real()), json_of_number(value.imag())}));
    } else if constexpr (std::floating_point<T>) {
      values.push_back(json_of_number(value));
    } else {
      values.push_back(value);
    }
  };
  for (const Scalar& value : attribute.values) std::visit(add, value);
  return values.size() == 1 && (attribute.is_scalar || attribute.dtype) ? values[0] : values;
}

// Eight bytes are eleven digits of six bits, and a sign of padding.
std::string base64_of(double number) {
  const std::uint64_t bits = __builtin_bswap64(std::bit_cast<std::uint64_t>(number));
  std::string text;
  for (int shift = 58; shift > 0; shift -= 6) text += base64_digits[bits >> shift & 63];
  return text + base64_digits[bits << 2 & 63] + '=';
}

std::optional<double> number_in_base64(const Json& json) {
  const std::string text = json.is_string() ? json.get<std::string>() : "";
  if (text.size() != 12 || text.find_first_not_of(base64_digits) != 11) return std::nullopt;
  std::uint64_t bits = 0;
  for (const char digit : text.substr(0, 10)) bits = bits << 6 | base64_digits.find(digit);
  return std::bit_cast<double>(__builtin_bswap64(bits << 4 | base64_digits.find(text[10]) >> 2));
}

}  // namespace ndfn::io::zarr
