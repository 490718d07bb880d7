// The reducing sink for accumulators that take their terms in any order.
#pragma once

#include <cmath>
#include <map>
#include <mutex>
#include <utility>

#include "engine/reduce/reducing_sink.hpp"
#include "engine/reduce/term_matrix.hpp"
#include "tensor/copy.hpp"

namespace ndfn::engine {

// `Row` is Sums or Maxima. A group's accumulators are kept in segments, each of which a thread
// takes out while it adds to it. A thread that finds one gone starts another, and the two are
// joined as they come back. So threads never wait, and yet share one copy of a large part.
template <class Row>
class GroupingSink final : public ReducingSink {
 public:
  using ReducingSink::ReducingSink;

  void write(const Box& box, const std::byte* data) override {
    thread_local Buffer rearranged;
    const TermMatrix terms(data, box.count, order(), reduction_.axes, rearranged);
    contribute(part_for(box), static_cast<std::int64_t>(terms.reduced),
               [&](std::size_t first, Row& row) {
                 if (!terms.has_runs)
                   return row.add_rows(terms.data + first, terms.reduced, terms.kept);
                 for (std::size_t i = 0; i < row.size(); ++i)
                   row.add_run(i, {terms.data + (first + i) * terms.reduced, terms.reduced});
               });
  }

  Message take_unfinished() override {
    Message message;
    for (auto& [key, group] : std::exchange(groups_, {})) {
      message.put(group.part);
      message.put(group.positions);
      for (const std::unique_ptr<Row>& segment : group.segments) segment->put_in(message);
    }
    return message;
  }

  void add_unfinished(MessageReader& groups) override {
    while (groups.has_more()) {
      const auto part = groups.take<Box>();
      contribute(part, groups.take<std::int64_t>(), [&](std::size_t /*first*/, Row& row) {
        Row theirs(row.size());
        theirs.take_from(groups);
        row += theirs;
      });
    }
  }

 private:
  static constexpr std::size_t segment_size = 1024;

  struct Group {
    Box part;
    std::vector<std::unique_ptr<Row>> segments;
    std::int64_t positions = 0;  // along the reduced axes so far, skipped or not
  };

  [[nodiscard]] std::int64_t all_positions() const {
    return element_count(reduction_.axes.part_of(storage().shape()));
  }

  // `add` gets each segment of the part's accumulators, and the number of its first.
  template <class Add>
  void contribute(const Box& part, std::int64_t positions, Add add) {
    const auto size = static_cast<std::size_t>(element_count(part.count));
    const auto new_segment = [&](std::size_t first) {
      return std::make_unique<Row>(std::min(segment_size, size - first));
    };
    if (positions == all_positions()) {
      return write_part(part, [&](std::size_t first) {
        std::unique_ptr<Row> segment = new_segment(first);
        add(first, *segment);
        return segment;
      });
    }
    const std::int64_t key = dot(part.start, storage().layout.strides);
    std::unique_lock lock(mutex_);
    Group& group = groups_[key];
    group.part = part;
    group.segments.resize((size + segment_size - 1) / segment_size);
    for (std::size_t first = 0; first < size; first += segment_size) {
      std::unique_ptr<Row>& place = group.segments[first / segment_size];
      std::unique_ptr<Row> own = std::exchange(place, nullptr);
      lock.unlock();
      if (!own) own = new_segment(first);
      add(first, *own);
      for (lock.lock(); place; lock.lock()) {
        const std::unique_ptr<Row> other = std::exchange(place, nullptr);
        lock.unlock();
        *own += *other;
      }
      place = std::move(own);
    }
    if ((group.positions += positions) < all_positions()) return;
    const auto complete = groups_.extract(key);
    lock.unlock();
    write_part(part, [&](std::size_t first) {
      return std::move(complete.mapped().segments[first / segment_size]);
    });
  }

  // `segment_at` gives up the complete accumulators from that number on.
  template <class SegmentAt>
  void write_part(const Box& part, SegmentAt segment_at) {
    const auto size = static_cast<std::size_t>(element_count(part.count));
    const auto values = std::make_unique_for_overwrite<double[]>(size);
    const bool divides = reduction_.accumulator == formula::Accumulator::mean;
    const std::int64_t fewest = reduction_.skips_marks ? 1 : all_positions();
    const double without_terms = reduction_.skips_marks ? result_of_skipped_terms(reduction_) : NAN;
    std::int64_t taken = 0;
    for (std::size_t first = 0; first < size; first += segment_size) {
      const std::unique_ptr<Row> row = segment_at(first);
      for (std::size_t i = 0; i < row->size(); ++i) {
        const std::int64_t count = row->count(i);
        double& value = values[first + i] = without_terms;
        if (count < fewest) continue;
        value = static_cast<double>(divides ? row->value(i) / count : row->value(i));
        if (std::isinf(value) && row->has_finite_terms(i)) ++overflows_;
        taken += count;
      }
    }
    skipped_ += element_count(part.count) * all_positions() - taken;
    result_.write(part, reinterpret_cast<const std::byte*>(values.get()));
  }

  std::mutex mutex_;
  std::map<std::int64_t, Group> groups_;
};

}  // namespace ndfn::engine
