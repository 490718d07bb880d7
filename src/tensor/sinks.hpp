// Sinks that need no file. The caller keeps their memory alive.
#pragma once

#include "tensor/tile.hpp"

namespace ndfn {

// The layout may have any strides, but no two positions may share an element. If nothing reads
// the memory meanwhile, `in_place` lets tiles be computed there.
std::unique_ptr<Sink> memory_sink(DType dtype, std::byte* base, const Layout& layout,
                                  bool in_place = false);

// Takes float64 tiles, and adds them to elements that are float32 or float64. For complex
// elements it takes complex128 tiles.
std::unique_ptr<Sink> adding_sink(DType dtype, std::byte* base, const Layout& layout);

}  // namespace ndfn
