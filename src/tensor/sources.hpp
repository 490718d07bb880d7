// Sources that need no file.
#pragma once

#include "tensor/axis_map.hpp"
#include "tensor/tile.hpp"

namespace ndfn {

// Elements in memory. `owner` keeps them alive, and may be null if the caller does.
SourcePtr memory_source(DType dtype, const std::byte* base, const Layout& layout,
                        std::shared_ptr<const void> owner);

// A float64 or complex128 array of rank 0.
SourcePtr number_source(double value);
SourcePtr number_source(std::complex<double> value);

// The order that a copy of the source keeps.
Order stored_order(const Source& source);

// The whole of `source`, read into memory.
SourcePtr load_source(const Source& source);

// These read only what they select from the base.
SourcePtr mapped_source(SourcePtr base, const AxisMap& map);
SourcePtr sliced_source(const SourcePtr& base, const Indices& indices);
SourcePtr broadcast_source(const SourcePtr& base, const Dims& shape);

}  // namespace ndfn
