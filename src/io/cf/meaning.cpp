#include "io/cf/meaning.hpp"

#include <algorithm>
#include <cmath>

#include "io/cf/units.hpp"
#include "io/print/text_sink.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::io {

Meaning::Meaning(const Variable& variable) : source_(variable.values), packing_{source_->dtype()} {
  try {
    packing_ = packing_of(variable.attributes, source_->dtype(), false);
  } catch (const Error&) {
    // Then the stored numbers are all there is to go by.
  }
}

std::string Meaning::text_of(Exact value) const {
  return element_text(value, packing_.is_scaled() ? DType::float64 : packing_.dtype);
}

std::vector<Exact> Meaning::values_in(const Box& box) const {
  const auto count = static_cast<std::size_t>(element_count(box.count));
  Buffer read;
  Buffer lined_up;
  std::byte* data = lined_up.reserve(count * size_of(packing_.dtype));
  pack_elements(source_->read(box, read), box.count, size_of(packing_.dtype), Order::c, data);
  std::vector<Exact> values(count);
  with_type(packing_.dtype, [&]<class T>(T /*type*/) {
    using Number = std::conditional_t<std::is_arithmetic_v<T>, T, double>;
    for (std::size_t i = 0; i < count; ++i)
      values[i] = static_cast<Number>(reinterpret_cast<const T*>(data)[i]);
  });
  for (Exact& value : values) {
    if (std::count(packing_.missing.begin(), packing_.missing.end(), value) > 0) value = NAN;
    if (packing_.is_scaled())
      value = static_cast<double>(value * packing_.scale.value_or(1) + packing_.offset.value_or(0));
  }
  return values;
}

std::string Ends::text() const {
  return first + (first == last ? "" : " to " + last) + (units.empty() ? "" : " " + units);
}

Ends ends_of(const Variable& variable) {
  const Meaning meaning(variable);
  const std::optional<TimeAxis> times = time_axis_of(variable.attributes);
  bool are_dates = true;
  const auto text_at = [&](std::int64_t position) {
    const Exact value = meaning.values_in({{position}, {1}, {1}})[0];
    if (variable.labels) return variable.labels->texts.at(static_cast<std::size_t>(value));
    const std::optional<Date> date = times ? times->date_at(value) : std::nullopt;
    are_dates = are_dates && date;
    return date ? date->text() : meaning.text_of(value);
  };
  Ends ends{text_at(0), text_at(variable.values->shape()[0] - 1)};
  if (!are_dates) ends.units = text_attribute(variable.attributes, "units").value_or("");
  return ends;
}

}  // namespace ndfn::io
