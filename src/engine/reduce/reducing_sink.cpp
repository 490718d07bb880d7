#include "engine/reduce/reducing_sink.hpp"

#include "engine/reduce/grouping_sink.hpp"
#include "engine/reduce/maxima.hpp"
#include "engine/reduce/ordered_sink.hpp"
#include "engine/reduce/sums.hpp"
#include "tensor/missing.hpp"

namespace ndfn::engine {

using formula::Accumulator;

Counts ReducingSink::counts() const {
  Counts counts;
  counts.missing = reduction_.skips_marks ? skipped_.load() : 0;
  counts.new_inf = overflows_;
  return counts;
}

Box ReducingSink::part_for(const Box& box) const {
  Box part = box;
  for (std::size_t axis = 0; axis < box.count.size(); ++axis) {
    if (!reduction_.dropped_axes().has(axis, box.count.size())) continue;
    part.start[axis] = 0;
    part.count[axis] = 1;
  }
  return part;
}

std::unique_ptr<ReducingSink> reducing_sink(const formula::Reduction& reduction, const Dims& shape,
                                            Order order, Sink& result) {
  if (reduction.is_in_order()) return ordered_sink(reduction, shape, order, result);
  if (reduction.accumulator == Accumulator::greatest)
    return std::make_unique<GroupingSink<Maxima>>(reduction, shape, order, result);
  return std::make_unique<GroupingSink<Sums>>(reduction, shape, order, result);
}

std::int64_t accumulator_bytes(const formula::Reduction& reduction) {
  if (reduction.is_in_order()) return ordered_accumulator_bytes;
  return reduction.accumulator == Accumulator::greatest ? Maxima::bytes_each : Sums::bytes_each;
}

double result_of_no_terms(const formula::Reduction& reduction) {
  if (reduction.accumulator == Accumulator::product) return 1;
  return reduction.accumulator == Accumulator::sum ? 0 : missing_mark<double>;
}

double result_of_skipped_terms(const formula::Reduction& reduction) {
  return reduction.is_zero_if_empty ? 0 : missing_mark<double>;
}

}  // namespace ndfn::engine
