// Makes sense of the attributes of packing, whatever types their writer gave them.
#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/options.hpp"
#include "io/cf/packing.hpp"
#include "ndfn/error.hpp"
#include "tensor/half.hpp"

namespace ndfn::io {
namespace {

using Exact = long double;
using Numbers = std::vector<Exact>;

std::optional<double> factor_of(std::span<const Attribute> attributes, std::string_view name) {
  const Attribute* attribute = find_attribute(attributes, name);
  if (attribute == nullptr) return std::nullopt;
  const Numbers numbers = numbers_in(*attribute);
  if (numbers.empty() || !std::isfinite(numbers[0]) ||
      std::count(numbers.begin(), numbers.end(), numbers[0]) != std::ssize(numbers))
    refuse_factor(name);
  return numbers[0];
}

// netCDF's classic types are all signed, so it lets a larger range mark a byte as unsigned.
bool has_unsigned_range(std::span<const Attribute> attributes) {
  const Attribute* range = find_attribute(attributes, "valid_range");
  if (range == nullptr || !range->dtype || is_floating(*range->dtype)) return false;
  const Numbers ends = numbers_in(*range);
  return ends.size() == 2 && ends[0] >= 0 && ends[1] > INT8_MAX && ends[1] <= UINT8_MAX;
}

DType meant_type(std::span<const Attribute> attributes, DType stored) {
  const std::string mark = lower_case(text_attribute(attributes, "_Unsigned").value_or(""));
  const bool is_unsigned =
      mark == "true" || (mark.empty() && stored == DType::int8 && has_unsigned_range(attributes));
  if (kind_of(stored) == 'i' && is_unsigned) return find_dtype('u', size_of(stored)).value();
  if (kind_of(stored) == 'u' && mark == "false") return find_dtype('i', size_of(stored)).value();
  return stored;
}

// Turns the numbers of attributes into stored values.
class StoredValues {
 public:
  StoredValues(std::span<const Attribute> attributes, DType stored, Packing& packing)
      : attributes_(attributes),
        stored_(stored),
        packing_(packing),
        span_(std::ldexp(Exact{1}, 8 * static_cast<int>(size_of(stored)))),
        lowest_(kind_of(packing.dtype) == 'i' ? -span_ / 2 : 0) {}

  // Returns whether it marks any value.
  bool add_missing(const std::string& name) {
    const Attribute* attribute = find_attribute(attributes_, name);
    if (attribute == nullptr) return false;
    bool marks_any = false;
    for (const Exact number : numbers_in(*attribute)) {
      for (const Exact value : matches_of(number, *attribute)) {
        marks_any = true;
        if (std::count(packing_.missing.begin(), packing_.missing.end(), value) == 0)
          packing_.missing.push_back(value);
      }
    }
    if (!marks_any) packing_.ignored.push_back(name);
    return marks_any;
  }

  void add_range() {
    if (!add_limits("valid_range", {false, true})) {
      add_limits("valid_min", {false});
      add_limits("valid_max", {true});
    }
    if (!leaves_nothing_) return;
    packing_.low = 1;
    packing_.high = 0;
  }

 private:
  [[nodiscard]] bool is_in_range(Exact number) const {
    return number >= lowest_ && number < lowest_ + span_;
  }

  // An attribute may have the stored sign, or the one that is meant.
  [[nodiscard]] Exact with_meant_sign(Exact number) const {
    if (packing_.dtype == stored_) return number;
    if (lowest_ == 0) return number < 0 && number >= -span_ / 2 ? number + span_ : number;
    return number >= span_ / 2 && number < span_ ? number - span_ : number;
  }

  [[nodiscard]] Exact rounded_to_stored(Exact number) const {
    if (stored_ == DType::float16) return static_cast<double>(Half::nearest_to(number));
    if (stored_ == DType::float64) return static_cast<double>(number);
    return std::fabs(number) >= 0x1.ffffffp127L ? number * INFINITY : static_cast<float>(number);
  }

  // The stored value that unpacks to it. It is made whole if float32's rounding could explain the
  // rest, since the attributes are often of that type.
  [[nodiscard]] Exact packed(Exact number) const {
    const Exact scale = packing_.scale.value_or(1);
    const Exact offset = packing_.offset.value_or(0);
    const Exact value = (number - offset) / scale;
    const Exact slack =
        2 * FLT_EPSILON * (std::fabs(number) + std::fabs(offset)) / std::fabs(scale);
    return std::fabs(value - std::rint(value)) <= slack ? std::rint(value) : value;
  }

  [[nodiscard]] bool is_packed() const {
    return !is_floating(stored_) && packing_.is_scaled() && packing_.scale != 0;
  }

  [[nodiscard]] Numbers matches_of(Exact number, const Attribute& attribute) const {
    if (!is_floating(stored_)) {
      for (const Exact value : {with_meant_sign(number), is_packed() ? packed(number) : NAN}) {
        if (value == std::floor(value) && is_in_range(value)) return {value};
      }
      return {};
    }
    const Exact value = rounded_to_stored(number);
    if (std::isinf(value) && !std::isinf(number)) return {};
    if (stored_ != DType::float64 || attribute.dtype != DType::float32) return {value};
    // The data may hold the decimal number that the attribute was rounded from.
    return {value, numbers_in({"", {fmt::format("{}", static_cast<float>(number))}}).at(0)};
  }

  // As netCDF-Java has it, a range with the floating type of the scale is in unpacked units, unless
  // it makes sense only as stored values. One of another floating type, or in text, is taken so if
  // the packing can reach it.
  [[nodiscard]] bool is_unpacked(const Attribute& limits, const Numbers& numbers) const {
    if (!is_packed() || (limits.dtype && !is_floating(*limits.dtype))) return false;
    const Attribute* factor =
        find_attribute(attributes_, packing_.scale ? "scale_factor" : "add_offset");
    const auto is_reached = [this](Exact number) { return is_in_range(packed(number)); };
    if (!limits.dtype || limits.dtype != factor->dtype)
      return std::all_of(numbers.begin(), numbers.end(), is_reached);
    const auto is_stored = [this](Exact number) {
      return number == std::floor(number) && is_in_range(number);
    };
    const bool leaves_some = std::any_of(numbers.begin(), numbers.end(), is_reached) ||
                             (packed(numbers[0]) < lowest_) != (packed(numbers.back()) < lowest_);
    return leaves_some || !std::all_of(numbers.begin(), numbers.end(), is_stored);
  }

  bool add_limits(const std::string& name, const std::vector<bool>& are_high) {
    const Attribute* attribute = find_attribute(attributes_, name);
    if (attribute == nullptr) return false;
    const Numbers numbers = numbers_in(*attribute);
    if (numbers.size() != are_high.size()) {
      packing_.ignored.push_back(name);
      return false;
    }
    const bool unpacked = is_unpacked(*attribute, numbers);
    const bool turns = unpacked && packing_.scale.value_or(1) < 0;
    for (std::size_t i = 0; i < numbers.size(); ++i)
      set_limit(unpacked ? packed(numbers[i]) : with_meant_sign(numbers[i]), are_high[i] != turns);
    return true;
  }

  void set_limit(Exact limit, bool is_high) {
    if (std::isnan(limit)) return;
    std::optional<Exact>& own = is_high ? packing_.high : packing_.low;
    if (is_floating(stored_)) {
      own = rounded_to_stored(limit);
      return;
    }
    limit = is_high ? std::floor(limit) : std::ceil(limit);
    if (is_in_range(limit)) {
      own = limit;
    } else if (is_high == (limit < lowest_)) {
      leaves_nothing_ = true;
    }
  }

  std::span<const Attribute> attributes_;
  DType stored_;
  Packing& packing_;
  bool leaves_nothing_ = false;  // whether the valid range lies outside the type's
  // Of an integer type, as it is meant.
  Exact span_;
  Exact lowest_;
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

void refuse_factor(std::string_view name) {
  throw Error(fmt::format("its {} is not one finite number, and cannot be applied{}", name,
                          where_offered(fmt::format("; {} reads the stored values", Option::raw))));
}

Packing packing_of(std::span<const Attribute> attributes, DType stored, bool uses_default_fill) {
  if (stored == DType::boolean) return {stored};
  Packing packing{meant_type(attributes, stored)};
  packing.scale = factor_of(attributes, "scale_factor");
  packing.offset = factor_of(attributes, "add_offset");
  StoredValues values(attributes, stored, packing);
  // Every byte is a likely value, and so is the default of another sign.
  const bool has_default = uses_default_fill && size_of(stored) > 1 && packing.dtype == stored;
  if (const auto fill = default_fill(stored);
      !values.add_missing("_FillValue") && has_default && fill)
    packing.missing = numbers_in({"", {*fill}});
  values.add_missing("missing_value");
  values.add_range();
  return packing;
}

}  // namespace ndfn::io
