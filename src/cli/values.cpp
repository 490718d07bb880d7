#include "cli/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "formula/syntax/number.hpp"
#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {

std::int64_t parse_count(std::string_view text, std::int64_t most) {
  std::int64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || end != text.data() + text.size() || count < 1 || count > most) {
    throw Error(fmt::format("'{}' is not a whole number from 1 to {}", text, most));
  }
  return count;
}

std::int64_t parse_size(std::string_view text) {
  double amount = 0;
  const char* last = text.data() + text.size();
  std::string unit(std::from_chars(text.data(), last, amount).ptr, last);
  std::transform(unit.begin(), unit.end(), unit.begin(),
                 [](unsigned char c) { return std::toupper(c); });
  std::erase(unit, ' ');
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    const bool matches = unit == prefix || unit == prefix + "B" || unit == prefix + "IB";
    if (matches && amount >= 1 && amount < 0x1p62) return static_cast<std::int64_t>(amount);
    amount *= 1024;
  }
  throw Error(fmt::format("'{}' is not a size such as 512K, 64M or 2G", text));
}

double parse_tolerance(std::string_view text) {
  const double number = formula::parse_number(text).value_or(-1);
  if (number >= 0 && std::isfinite(number)) return number;
  throw Error(fmt::format("'{}' is not a finite number from 0 up", text));
}

Device parse_device(std::string_view text) {
  if (text == "cpu") return Device::cpu();
  Device device = Device::cuda();
  constexpr std::string_view prefix = "cuda:";
  if (text.starts_with(prefix))
    std::from_chars(text.data() + prefix.size(), text.data() + text.size(), device.ordinal);
  if (text != "cuda" && (device.ordinal < 0 || text != to_string(device)))
    throw Error(fmt::format("'{}' is not cpu, cuda or cuda:N", text));
  return device;
}

Order parse_order(std::string_view text) {
  if (text == "C" || text == "c") return Order::c;
  if (text == "F" || text == "f") return Order::f;
  throw Error(fmt::format("'{}' is neither C nor F", text));
}

ComplexPart parse_part(std::string_view text) {
  const auto* found = std::ranges::find(complex_part_names, text);
  if (found == complex_part_names.end())
    throw Error(fmt::format("'{}' is not real, imag, abs or angle", text));
  return static_cast<ComplexPart>(found - complex_part_names.begin());
}

io::Stage parse_compression(std::string_view text) {
  const auto parts = job::split(text, ':');
  const bool gzip = parts[0] == "gzip";
  if ((!gzip && parts[0] != "zstd") || parts.size() > 2)
    throw Error(fmt::format("'{}' is not gzip[:LEVEL] or zstd[:LEVEL]", text));
  const std::int64_t level = parts.size() == 1         ? 1
                             : gzip && parts[1] == "0" ? 0
                                                       : parse_count(parts[1], gzip ? 9 : 22);
  return {gzip ? io::Codec::gzip : io::Codec::zstd, static_cast<int>(level)};
}

engine::Packing parse_packing(std::string_view text) {
  const auto parts = job::split(text, ':');
  const auto numbers = job::split(parts.back(), ',');
  if (parts.size() != 2 || numbers.size() > 2)
    throw Error(fmt::format("'{}' is not TYPE:SCALE,OFFSET, as in int16:0.01,273.15", text));
  const auto number = [&](std::size_t i) {
    return i < numbers.size() ? formula::parse_number(job::trimmed(numbers[i])).value_or(NAN) : 0;
  };
  const engine::Packing packing{parse_dtype(parts[0]), number(0), number(1)};
  if (kind_of(packing.dtype) != 'i' && kind_of(packing.dtype) != 'u')
    throw Error(fmt::format("{} is not an integer type", name_of(packing.dtype)));
  if (!std::isfinite(packing.scale) || packing.scale == 0 || !std::isfinite(packing.offset))
    throw Error("the scale and the offset must be finite numbers, and the scale cannot be 0");
  return packing;
}

int parse_digits(std::string_view text) {
  return static_cast<int>(parse_count(text, std::numeric_limits<double>::max_digits10));
}

int parse_zarr_version(std::string_view text) {
  if (text != "2" && text != "3") throw Error(fmt::format("'{}' is not 2 or 3", text));
  return text[0] - '0';
}

Dims parse_chunks(std::string_view text) {
  Dims chunks;
  for (const std::string_view length : job::split(text, ','))
    chunks.push_back(parse_count(job::trimmed(length), INT64_MAX));
  return chunks;
}

}  // namespace ndfn::cli
