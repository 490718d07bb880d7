// Small files run side by side, a thread each, if there are enough of them. Any other runs alone,
// on all the threads.
#include "job/batch.hpp"

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "engine/turns.hpp"
#include "io/undo.hpp"
#include "job/batch_plan.hpp"
#include "job/placeholders.hpp"

namespace ndfn::job {
namespace {

constexpr std::uintmax_t small_file_bytes = 8 << 20;
// Outcomes are told after each round, since telling may block, and signals wait during one.
constexpr std::size_t runs_per_thread_and_round = 32;

// Ends a run that is not to publish.
struct Cancelled {};

struct Remark {
  bool is_warning;
  std::string text;
};

// A message about an operand may begin with the file's name already.
std::string about(const std::string& file, std::string_view message) {
  return (message.starts_with(file) ? "" : file + ": ") + std::string(message);
}

class BatchRunner {
 public:
  BatchRunner(const Batch& batch, const BatchObserver& observer)
      : batch_(batch),
        observer_(observer),
        plan_(plan_of(batch)),
        to_do_(static_cast<double>(std::count(plan_.skipped.begin(), plan_.skipped.end(), false))) {
  }

  void run() {
    const std::size_t outputs = std::max<std::size_t>(batch_.pattern.outputs.size(), 1);
    const std::size_t threads =
        std::min<std::size_t>(batch_.pattern.settings.threads, io::most_undos / outputs);
    observer_.progress(0, to_do_);
    for (std::size_t next = 0; next < batch_.files.size() && !stopped_;) {
      const auto [end, runs] = small_files_from(next, threads * runs_per_thread_and_round);
      if (threads > 1 && runs >= threads) {
        run_side_by_side(next, end, threads);
        next = end;
        continue;
      }
      do run_alone(next);
      while (++next < end && !stopped_);
    }
  }

 private:
  // Where they end, and how many of them are to run.
  [[nodiscard]] std::pair<std::size_t, std::size_t> small_files_from(std::size_t end,
                                                                     std::size_t most) const {
    std::size_t runs = 0;
    for (; plan_.is_independent && end < batch_.files.size() && runs < most; ++end) {
      if (plan_.skipped[end]) continue;
      if (std::error_code unknown;
          std::filesystem::file_size(batch_.files[end], unknown) > small_file_bytes) {
        break;
      }
      ++runs;
    }
    return {end, runs};
  }

  Outcome attempt(std::size_t index, const engine::Settings& settings, const Log& log,
                  const std::function<void()>& before_publishing) {
    const std::string& file = batch_.files[index];
    Outcome outcome{file};
    if (plan_.skipped[index]) return outcome;
    try {
      Request request = request_for(batch_.pattern, file);
      request.settings = settings;
      request.settings.progress = [this](std::int64_t done, std::int64_t total) {
        if (io::DeferredSignals::has_one()) throw Cancelled{};
        observer_.progress(done_ + static_cast<double>(done) / static_cast<double>(total), to_do_);
      };
      outcome.report = job::run(request,
                                {[&](const std::string& text) { log.warn(about(file, text)); },
                                 [&](const std::string& text) { log.detail(about(file, text)); }},
                                before_publishing);
    } catch (const Error& error) {
      outcome.error = Error(about(file, error.message()), error.excerpt());
    }
    observer_.progress(++done_, to_do_);
    return outcome;
  }

  void tell(const Outcome& outcome) {
    observer_.ended(outcome);
    stopped_ = outcome.has_failed() && !batch_.keep_going;
  }

  void run_alone(std::size_t index) {
    tell(attempt(index, batch_.pattern.settings, observer_.log, [] {}));
  }

  struct Round {
    struct Slot {
      std::optional<Outcome> outcome;
      std::vector<Remark> remarks;
      std::exception_ptr failure;  // of the process, and not of the file
    };

    std::size_t first;
    std::vector<Slot> slots;
    engine::Settings settings;
    engine::Turns turns{};
    std::atomic<bool> has_ended = false;
  };

  // A run publishes only once all earlier ones have come as far, so that a failure leaves what a
  // loop over the files would.
  void take_part(Round& round, std::size_t place) {
    Round::Slot& slot = round.slots[place];
    bool has_had_turn = false;
    const auto take_turn = [&](bool ends) {
      bool may_publish = true;
      const auto decide = [&] { may_publish = !round.has_ended.exchange(round.has_ended || ends); };
      if (!std::exchange(has_had_turn, true)) {
        round.turns.take(static_cast<std::int64_t>(place), decide);
      } else if (ends) {
        round.has_ended = true;
      }
      return may_publish;
    };
    try {
      if (round.has_ended || io::DeferredSignals::has_one()) throw Cancelled{};
      const Log log{[&](const std::string& text) {
                      slot.remarks.push_back({true, text});
                    },
                    [&](const std::string& text) {
                      slot.remarks.push_back({false, text});
                    }};
      const Outcome outcome = attempt(round.first + place, round.settings, log, [&] {
        if (!take_turn(false)) throw Cancelled{};
      });
      if (take_turn(outcome.has_failed() && !batch_.keep_going)) slot.outcome = outcome;
    } catch (const Cancelled&) {
      take_turn(true);
    } catch (...) {
      slot.failure = std::current_exception();
      take_turn(true);
    }
  }

  void run_side_by_side(std::size_t first, std::size_t end, std::size_t threads) {
    Round round{first, std::vector<Round::Slot>(end - first), batch_.pattern.settings};
    round.settings.threads = 1;
    round.settings.memory =
        std::max<std::int64_t>(round.settings.memory / static_cast<std::int64_t>(threads), 1);
    {
      const io::DeferredSignals deferred;
      std::atomic<std::size_t> next = 0;
#pragma omp parallel num_threads(threads)
      for (std::size_t place = 0; (place = next++) < round.slots.size();) take_part(round, place);
    }
    for (const Round::Slot& slot : round.slots) {
      if (slot.failure) std::rethrow_exception(slot.failure);
      if (!slot.outcome) continue;
      for (const Remark& remark : slot.remarks)
        (remark.is_warning ? observer_.log.warn : observer_.log.detail)(remark.text);
      observer_.ended(*slot.outcome);
    }
    stopped_ = round.has_ended;
  }

  const Batch& batch_;
  const BatchObserver& observer_;
  BatchPlan plan_;
  double to_do_;
  std::atomic<int> done_ = 0;
  bool stopped_ = false;
};

}  // namespace

void run(const Batch& batch, const BatchObserver& observer) {
  BatchRunner(batch, observer).run();
}

}  // namespace ndfn::job
