#include "job/batch/side_by_side.hpp"

#include <atomic>

#include "engine/tiles/turns.hpp"
#include "io/os/undo.hpp"

namespace ndfn::job {
namespace {

// Ends a run without an outcome.
struct Cancelled {};

class Round {
 public:
  Round(std::size_t count, bool keep_going, const Attempt& attempt)
      : runs_(count), keep_going_(keep_going), attempt_(attempt) {}

  void take_part() {
    for (std::size_t place = 0; (place = next_++) < runs_.size();) run(place);
  }

  std::vector<Finished> finished() && {
    if (failure_) std::rethrow_exception(failure_);
    runs_.resize(finished_);
    return std::move(runs_);
  }

 private:
  // Each run has one turn. Once the round has ended, the action is dropped.
  template <class Action>
  void in_turn(std::size_t place, Action action) {
    turns_.take(static_cast<std::int64_t>(place), [&] {
      if (!has_ended_) action();
    });
  }

  void count(bool has_failed) {
    ++finished_;
    has_ended_ = has_failed && !keep_going_;
  }

  void publish_in_turn(std::size_t place, const std::function<void()>& publish) {
    std::exception_ptr failure = std::make_exception_ptr(Cancelled{});
    in_turn(place, [&] {
      try {
        publish();
        failure = nullptr;
      } catch (...) {
        failure = std::current_exception();
      }
      count(failure != nullptr);
    });
    if (failure) std::rethrow_exception(failure);
  }

  void run(std::size_t place) {
    bool has_had_turn = false;
    const Gate gate = [&](const std::function<void()>& publish) {
      has_had_turn = true;
      publish_in_turn(place, publish);
    };
    try {
      if (has_ended_) throw Cancelled{};
      end_if_signalled();
      Log log = runs_[place].recorder();
      log.exceeding_memory = [] { throw Cancelled{}; };
      const Outcome& outcome = runs_[place].outcome = attempt_(place, log, gate);
      if (!has_had_turn) in_turn(place, [&] { count(outcome.has_failed()); });
      return;
    } catch (const Cancelled&) {
      // The turn is passed on below.
    } catch (...) {
#pragma omp critical(ndfn_round_failure)
      failure_ = std::current_exception();
    }
    if (!has_had_turn) in_turn(place, [&] { has_ended_ = true; });
  }

  std::vector<Finished> runs_;
  bool keep_going_;
  const Attempt& attempt_;
  std::atomic<std::size_t> next_ = 0;
  engine::Turns turns_;
  std::size_t finished_ = 0;
  std::atomic<bool> has_ended_ = false;
  std::exception_ptr failure_;  // of the process, and not of a file
};

}  // namespace

Log Finished::recorder() {
  return {[this](const std::string& text) {
            remarks.push_back({true, text});
          },
          [this](const std::string& text) {
            remarks.push_back({false, text});
          }};
}

void Finished::replay(const Log& log) const {
  for (const Remark& remark : remarks) (remark.is_warning ? log.warn : log.detail)(remark.text);
}

std::vector<Finished> run_side_by_side(std::size_t count, std::size_t threads, bool keep_going,
                                       const Attempt& attempt) {
  Round round(count, keep_going, attempt);
  const io::DeferredSignals deferred;
#pragma omp parallel num_threads(threads)
  round.take_part();
  return std::move(round).finished();
}

void end_if_signalled() {
  if (io::DeferredSignals::pending() != 0) throw Cancelled{};
}

}  // namespace ndfn::job
