// The header of NumPy's NPY format, versions 1 to 3.
#pragma once

#include <string>

#include "io/records/raw.hpp"
#include "io/records/stream.hpp"

namespace ndfn::io::npy {

inline constexpr std::string_view magic = "\x93NUMPY";

struct Header {
  ElementType type;
  Dims shape;
  Order order = Order::c;

  [[nodiscard]] RecordGrid grid() const { return RecordGrid::of(shape, order, type.size()); }
  [[nodiscard]] ArrayInfo describe() const { return describe_array(type, shape, order); }
};

// From the text of the header's dict, in UTF-8.
Header parse_header(std::string_view text);

// Leaves the stream at the first element.
Header read_header(Stream& stream);

// Everything before the first element, as NumPy lays it out.
std::string format_header(const RawArray& array);

// Writes that to the empty file, and returns a sink for the elements.
std::unique_ptr<Sink> start_file(const FilePtr& file, const RawArray& array);

}  // namespace ndfn::io::npy
