// Joins tiles of terms along some axes, and writes the results to another sink. Both are float64,
// or else complex128 for a product.
#pragma once

#include <atomic>

#include "engine/task.hpp"

namespace ndfn::engine {

// The tiles that add to one part of the result are a group. A part is written, and its accumulators
// freed, as soon as its group is complete, so tiles should come a group at a time. A term with the
// mark of a missing element is skipped.
class ReducingSink : public Sink {
 public:
  ReducingSink(const formula::Reduction& reduction, const Dims& shape, Order order, Sink& result)
      : Sink(result.storage().dtype, shape, order, false, true),
        reduction_(reduction),
        result_(result) {}

  // Between tiles: moves the groups that are not complete to another rank's sink.
  virtual Message take_unfinished() { return {}; }
  virtual void add_unfinished(MessageReader& /*groups*/) {}

  // The terms that were skipped, as missing ones, and the results that overflowed although their
  // terms were finite.
  [[nodiscard]] Counts counts() const;

 protected:
  // The part of the result that a tile of terms adds to.
  [[nodiscard]] Box part_for(const Box& box) const;

  formula::Reduction reduction_;
  Sink& result_;
  std::atomic<std::int64_t> skipped_ = 0;
  std::atomic<std::int64_t> overflows_ = 0;
};

// For terms of this shape and order. If the reduction takes them in order, the tiles of each group
// must be consecutive, and all go through this sink.
std::unique_ptr<ReducingSink> reducing_sink(const formula::Reduction& reduction, const Dims& shape,
                                            Order order, Sink& result);

// The memory that an accumulator takes.
std::int64_t accumulator_bytes(const formula::Reduction& reduction);

// The result along an axis of length 0, and where all terms are skipped.
double result_of_no_terms(const formula::Reduction& reduction);
double result_of_skipped_terms(const formula::Reduction& reduction);

}  // namespace ndfn::engine
