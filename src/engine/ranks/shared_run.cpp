#include "engine/ranks/shared_run.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "engine/ranks/ranks.hpp"
#include "engine/run.hpp"
#include "engine/tiles/tile_runner.hpp"
#include "ndfn/error.hpp"

namespace ndfn::engine {
namespace {

// Keeps tiles for the root rank, in their order, in place of a sink that is there.
class Outbox final : public Sink {
 public:
  explicit Outbox(const Sink& remote) : Sink(remote.storage(), remote.order()), remote_(remote) {}

  void write(const Box& box, const std::byte* data) override {
    write_in_turn(box, data, [this](const auto& action) {
      const std::lock_guard lock(mutex_);
      action();
    });
  }

  void write_in_turn(const Box& box, const std::byte* data, const InTurn& in_turn) override {
    const Message packed = remote_.pack(box, data);
    in_turn([&] {
      tiles_.put(box);
      tiles_.put_text(packed.bytes());
    });
  }

  Message take() { return std::exchange(tiles_, {}); }

 private:
  const Sink& remote_;
  std::mutex mutex_;
  Message tiles_;
};

// Every rank has one, and works out the same shares.
class Shares {
 public:
  Shares(std::int64_t tiles, std::size_t ranks, std::int64_t least, std::int64_t most)
      : tiles_(tiles), least_(least), most_(most), speeds_(ranks, 1), starts_(ranks + 1) {}

  // Rounds shrink towards the end, so that all ranks finish at about the same time.
  bool next_round() {
    const std::int64_t first = starts_.back();
    const std::int64_t left = tiles_ - first;
    const auto ranks = std::ssize(speeds_);
    const auto count =
        static_cast<double>(std::min(left, std::clamp(left / 3, ranks * least_, ranks * most_)));
    const double all = std::accumulate(speeds_.begin(), speeds_.end(), 0.0);
    double so_far = 0;
    starts_[0] = first;
    for (std::size_t rank = 0; rank < speeds_.size(); ++rank) {
      so_far += speeds_[rank];
      starts_[rank + 1] = first + std::llround(count * so_far / all);
    }
    return left > 0;
  }

  [[nodiscard]] bool is_last_round() const { return starts_.back() == tiles_; }
  [[nodiscard]] TileRange of(std::size_t rank) const { return {starts_[rank], starts_[rank + 1]}; }

  // From how long each took over the round. No share exceeds twice the even one, for its memory.
  void learn(std::span<const double> seconds) {
    std::vector<double> rates;
    for (std::size_t rank = 0; rank < seconds.size(); ++rank)
      rates.push_back(static_cast<double>(of(rank).end - of(rank).first) / seconds[rank]);
    const double mean = std::accumulate(rates.begin(), rates.end(), 0.0) / std::ssize(rates);
    for (std::size_t rank = 0; rank < rates.size(); ++rank) {
      if (rates[rank] > 0)
        speeds_[rank] = (speeds_[rank] + std::clamp(rates[rank] / mean, 0.125, 2.0)) / 2;
    }
  }

 private:
  std::int64_t tiles_;
  std::int64_t least_;  // for a rank, on average
  std::int64_t most_;
  std::vector<double> speeds_;
  std::vector<std::int64_t> starts_;
};

// What waits in a rank's outboxes should fit --memory, but its threads need several tiles each.
Shares shares_for(const Task& task, const Tiling& tiling, const Settings& settings) {
  std::int64_t tile_bytes = 0;
  for (const Output& output : task.outputs)
    tile_bytes += element_count(tiling.tile_shape()) * size_of(output.sink->storage().dtype);
  const std::int64_t threads = settings.ranks->from_root(settings.threads);
  const std::int64_t fitting = settings.ranks->from_root(settings.memory) / 4 / tile_bytes;
  return {tiling.tile_count(), settings.ranks->size(), threads, std::max(4 * threads, fitting)};
}

void deliver(MessageReader tiles, const Output& output) {
  while (tiles.has_more()) {
    const auto box = tiles.take<Box>();
    MessageReader packed = tiles.take_message();
    with_context(output.label, [&] { output.sink->write_packed(box, packed); });
  }
}

}  // namespace

Counts run_shared(const Task& task, const Tiling& tiling, const Settings& settings) {
  using Clock = std::chrono::steady_clock;
  Ranks& ranks = *settings.ranks;
  Task own = task;
  std::vector<std::unique_ptr<Outbox>> outboxes;
  for (Output& output : own.outputs) {
    outboxes.push_back(output.sink->is_remote() ? std::make_unique<Outbox>(*output.sink) : nullptr);
    if (outboxes.back()) output.sink = outboxes.back().get();
  }
  TileRunner runner(own, tiling, settings);
  Shares shares = shares_for(task, tiling, settings);

  // The root rank's time includes its writing for the others.
  for (Clock::time_point start = Clock::now(); shares.next_round();) {
    runner.run(shares.of(ranks.rank()));
    Message results;
    for (std::size_t i = 0; i < outboxes.size() && !ranks.is_root(); ++i) {
      results.put_text(outboxes[i] ? outboxes[i]->take().bytes() : "");
      if (!task.accumulates()) continue;
      const bool may_wait =
          !shares.is_last_round() && has_room_for_all_accumulators(task, settings);
      results.put_text(may_wait ? "" : runner.reducer(i).take_unfinished().bytes());
    }
    Message time;
    time.put(std::chrono::duration<double>(Clock::now() - start).count() + 1e-9);
    std::vector<double> seconds;
    for (MessageReader& theirs : ranks.exchange(time)) seconds.push_back(theirs.take<double>());
    start = Clock::now();
    ranks.gather(results, [&](MessageReader& theirs) {
      for (std::size_t i = 0; i < task.outputs.size(); ++i) {
        deliver(theirs.take_message(), task.outputs[i]);
        if (!task.accumulates()) continue;
        MessageReader groups = theirs.take_message();
        with_context(task.outputs[i].label, [&] { runner.reducer(i).add_unfinished(groups); });
      }
    });
    shares.learn(seconds);
  }

  for (const Output& output : task.outputs) {
    if (!ranks.is_root()) with_context(output.label, [&] { output.sink->finish(); });
  }
  Message mine;
  mine.put(runner.counts());
  Counts counts;
  for (MessageReader& theirs : ranks.exchange(mine)) counts += theirs.take<Counts>();
  return counts;
}

}  // namespace ndfn::engine
