// Joins float64 tiles of terms along some axes, and writes the results to a smaller sink.
#pragma once

#include "engine/task.hpp"

namespace ndfn::engine {

// The tiles that add to one part of the result are a group. A part is written, and its accumulators
// freed, as soon as its group is complete, so tiles should come a group at a time. A tile with
// skipped terms comes through write_some.
class ReducingSink : public Sink {
 public:
  using Sink::Sink;

  // Between tiles: moves the groups that are not complete to another rank's sink.
  virtual Message take_unfinished() = 0;
  virtual void add_unfinished(MessageReader& groups) = 0;

  // The results that overflowed, although their terms were finite.
  [[nodiscard]] virtual Counts counts() const = 0;
};

// For terms of this shape.
std::unique_ptr<ReducingSink> reducing_sink(const formula::Reduction& reduction, const Dims& shape,
                                            Sink& result);

// The memory that a thread's accumulators take, for each element of its tile.
std::int64_t bytes_per_term(formula::Accumulator accumulator);

// The result where every term is skipped, as an element of that type.
ElementBytes result_of_no_terms(formula::Accumulator accumulator, DType dtype);

}  // namespace ndfn::engine
