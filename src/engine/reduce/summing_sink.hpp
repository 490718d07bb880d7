// Sums float64 tiles over the axes along which a smaller sink's shape is broadcast.
#pragma once

#include <map>
#include <mutex>

#include "engine/reduce/sum.hpp"
#include "engine/task.hpp"

namespace ndfn::engine {

// The tiles that add to one part of the result are a group. A part is written, and its sums freed,
// as soon as its group is complete, so tiles should come a group at a time.
class SummingSink final : public Sink {
 public:
  // Of a tile: a thread's sums, and those that it has left in an unfinished group.
  static constexpr std::int64_t bytes_per_element = 2 * sizeof(Sum);

  SummingSink(Sink& result, const Dims& shape);

  void write(const Box& box, const std::byte* data) override;

  // Between tiles: moves the groups that are not complete to another process's sink.
  Message take_unfinished();
  void add_unfinished(MessageReader& groups);

  // The sums of finite terms that overflowed.
  [[nodiscard]] Counts counts() const { return counts_; }

 private:
  using Sums = std::vector<Sum>;
  struct Group {
    Box part;
    std::vector<Sums> partial;  // a thread takes one out while it adds a tile
    std::int64_t terms = 0;     // in each sum so far
  };

  [[nodiscard]] Box part_for(const Box& box) const;
  void contribute(const Box& part, std::int64_t terms, const std::function<void(Sums&)>& add);
  void add_tile(const Box& box, const Box& part, const double* terms, Sums& sums) const;
  void write_part(const Box& part, std::vector<Sums> partial);

  Sink& result_;
  std::mutex mutex_;
  std::map<std::int64_t, Group> groups_;
  Counts counts_;
};

}  // namespace ndfn::engine
