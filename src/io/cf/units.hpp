// What the `units` and `calendar` of two coordinate variables say of each other.
#pragma once

#include "io/attribute.hpp"
#include "io/cf/calendar.hpp"

namespace ndfn::io {

// A number x in one's units is x * scale + shift in the other's.
struct Conversion {
  long double scale = 1;
  long double shift = 0;
};

// Into the units of `to`. Times convert between steps and epochs; any other units must be spellings
// of one. If they do not go together, it gives the reason. Absent units go with any.
std::variant<Conversion, std::string> conversion_between(std::span<const Attribute> to,
                                                         std::span<const Attribute> from);

// "time", "latitude" or "longitude" if the units are those of one, and otherwise empty.
std::string_view quantity_of(std::span<const Attribute> attributes);

// Nothing unless the units are steps of a fixed length since a date, in a calendar that is known.
std::optional<TimeAxis> time_axis_of(std::span<const Attribute> attributes);

}  // namespace ndfn::io
