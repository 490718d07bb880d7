// Values as text, with the shortest digits that read back exactly.
#pragma once

#include "io/os/file.hpp"
#include "tensor/tile.hpp"

namespace ndfn::io {

// For a value of that type, or NaN.
std::string element_text(long double value, DType dtype);
std::string element_text(std::complex<long double> value, DType dtype);

// Unless `digits` is 0, a floating value is rounded to so many significant ones, up to 17.
void append_stored(std::string& text, DType dtype, const std::byte* element, int digits);

// Whether a terminal shows only so many positions at either end of each axis.
inline constexpr std::int64_t edge_items = 3;
bool is_long(const Dims& shape);

// An array that is abbreviated to the same text, and may be much less to read.
SourcePtr visible_part(const SourcePtr& source);

// Prints a last-axis row a line.
std::unique_ptr<Sink> text_sink(FilePtr out, DType dtype, const Dims& shape, bool abbreviated,
                                int digits = 0);

}  // namespace ndfn::io
