#include "engine/ranks/shared_run.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "engine/ranks/ranks.hpp"
#include "engine/tiles/tile_runner.hpp"
#include "ndfn/error.hpp"

namespace ndfn::engine {
namespace {

// Keeps tiles for the leader, in their order, in place of a sink that is there.
class Outbox final : public Sink {
 public:
  explicit Outbox(const Sink& stand_in)
      : Sink(stand_in.storage(), stand_in.order()), stand_in_(stand_in) {}

  void write(const Box& box, const std::byte* data) override {
    write_in_turn(box, data, [this](const auto& action) {
      const std::lock_guard lock(mutex_);
      action();
    });
  }

  void write_in_turn(const Box& box, const std::byte* data, const InTurn& in_turn) override {
    const Parcel packed = stand_in_.pack(box, data);
    in_turn([&] {
      tiles_.put(box);
      tiles_.put_text(packed.bytes());
    });
  }

  Parcel take() { return std::exchange(tiles_, {}); }

 private:
  const Sink& stand_in_;
  std::mutex mutex_;
  Parcel tiles_;
};

// Every member has one, and works out the same shares.
class Shares {
 public:
  Shares(std::int64_t tiles, std::size_t members, std::int64_t least, std::int64_t most)
      : tiles_(tiles), least_(least), most_(most), speeds_(members, 1), starts_(members + 1) {}

  // Rounds shrink towards the end, so that all members finish at about the same time.
  bool next_round() {
    const std::int64_t first = starts_.back();
    const std::int64_t left = tiles_ - first;
    const auto members = std::ssize(speeds_);
    const auto count = static_cast<double>(
        std::min(left, std::clamp(left / 3, members * least_, members * most_)));
    const double all = std::accumulate(speeds_.begin(), speeds_.end(), 0.0);
    double so_far = 0;
    starts_[0] = first;
    for (std::size_t member = 0; member < speeds_.size(); ++member) {
      so_far += speeds_[member];
      starts_[member + 1] = first + std::llround(count * so_far / all);
    }
    return left > 0;
  }

  [[nodiscard]] TileRange of(std::size_t member) const {
    return {starts_[member], starts_[member + 1]};
  }

  // From how long each took over the round. No share exceeds twice the even one, for its memory.
  void learn(std::span<const double> seconds) {
    std::vector<double> rates;
    for (std::size_t member = 0; member < seconds.size(); ++member)
      rates.push_back(static_cast<double>(of(member).end - of(member).first) / seconds[member]);
    const double mean = std::accumulate(rates.begin(), rates.end(), 0.0) / std::ssize(rates);
    for (std::size_t member = 0; member < rates.size(); ++member) {
      if (rates[member] > 0)
        speeds_[member] = (speeds_[member] + std::clamp(rates[member] / mean, 0.125, 2.0)) / 2;
    }
  }

 private:
  std::int64_t tiles_;
  std::int64_t least_;  // for a member, on average
  std::int64_t most_;
  std::vector<double> speeds_;
  std::vector<std::int64_t> starts_;
};

// What waits in a member's outboxes should fit --memory, but its threads need several tiles each.
Shares shares_for(const Task& task, const Tiling& tiling, const Settings& settings) {
  std::int64_t tile_bytes = 0;
  for (const Output& output : task.outputs)
    tile_bytes += element_count(tiling.tile_shape()) * size_of(output.sink->storage().dtype);
  const std::int64_t threads = settings.team->from_leader(settings.threads);
  const std::int64_t fitting = settings.team->from_leader(settings.memory) / 4 / tile_bytes;
  return {tiling.tile_count(), settings.team->size(), threads, std::max(4 * threads, fitting)};
}

void deliver(Unpacker tiles, const Output& output) {
  while (tiles.has_more()) {
    const auto box = tiles.take<Box>();
    Unpacker packed = tiles.take_parcel();
    with_context(output.label, [&] { output.sink->write_packed(box, packed); });
  }
}

}  // namespace

Counts run_shared(const Task& task, const Tiling& tiling, const Settings& settings) {
  using Clock = std::chrono::steady_clock;
  Team& team = *settings.team;
  Task own = task;
  std::vector<std::unique_ptr<Outbox>> outboxes;
  for (Output& output : own.outputs) {
    outboxes.push_back(output.sink->is_stand_in() ? std::make_unique<Outbox>(*output.sink)
                                                  : nullptr);
    if (outboxes.back()) output.sink = outboxes.back().get();
  }
  TileRunner runner(own, tiling, settings);
  Shares shares = shares_for(task, tiling, settings);

  // The leader's time includes its writing for the others.
  for (Clock::time_point start = Clock::now(); shares.next_round();) {
    runner.run(shares.of(team.rank()));
    Parcel results;
    for (std::size_t i = 0; i < outboxes.size() && !team.leads(); ++i) {
      results.put_text(outboxes[i] ? outboxes[i]->take().bytes() : "");
      if (task.is_summed()) results.put_text(runner.sums(i).take_unfinished().bytes());
    }
    Parcel time;
    time.put(std::chrono::duration<double>(Clock::now() - start).count() + 1e-9);
    std::vector<double> seconds;
    for (Unpacker& theirs : team.exchange(time)) seconds.push_back(theirs.take<double>());
    start = Clock::now();
    team.gather(results, [&](Unpacker& theirs) {
      for (std::size_t i = 0; i < task.outputs.size(); ++i) {
        deliver(theirs.take_parcel(), task.outputs[i]);
        if (!task.is_summed()) continue;
        Unpacker sums = theirs.take_parcel();
        with_context(task.outputs[i].label, [&] { runner.sums(i).add_unfinished(sums); });
      }
    });
    shares.learn(seconds);
  }

  for (const Output& output : task.outputs) {
    if (!team.leads()) with_context(output.label, [&] { output.sink->finish(); });
  }
  Parcel mine;
  mine.put(runner.counts());
  Counts counts;
  for (Unpacker& theirs : team.exchange(mine)) counts += theirs.take<Counts>();
  return counts;
}

}  // namespace ndfn::engine
