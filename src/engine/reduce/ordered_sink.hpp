// The reducing sink for products and running sums, which take their terms in order along one axis.
#pragma once

#include "engine/reduce/reducing_sink.hpp"

namespace ndfn::engine {

inline constexpr std::int64_t ordered_accumulator_bytes = 64;

// Threads compute their terms at once, and take turns to join them.
std::unique_ptr<ReducingSink> ordered_sink(const formula::Reduction& reduction, const Dims& shape,
                                           Order order, Sink& result);

}  // namespace ndfn::engine
