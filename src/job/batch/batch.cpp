// Small files run side by side, a thread each, if there are enough of them. Any other runs alone,
// on all the threads.
#include "job/batch/batch.hpp"

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "engine/ranks/ranks.hpp"
#include "io/os/undo.hpp"
#include "job/batch/batch_plan.hpp"
#include "job/batch/shared_batch.hpp"
#include "job/batch/side_by_side.hpp"
#include "job/syntax/placeholders.hpp"

namespace ndfn::job {
namespace {

constexpr std::uintmax_t small_file_bytes = 8 << 20;
// An open file and a thread's registers and codecs take about this much, whatever the tiles.
constexpr std::int64_t least_bytes_per_file = 8 << 20;
constexpr std::int64_t files_in_any_memory = 4;
// Outcomes are told after each round, since telling may block, and signals wait during one.
constexpr std::size_t runs_per_thread_and_round = 32;

// A message about an operand may begin with the file's name already.
std::string about(const std::string& file, std::string_view message) {
  return (message.starts_with(file) ? "" : file + ": ") + std::string(message);
}

class BatchRunner {
 public:
  BatchRunner(const Batch& batch, const BatchPlan& plan, const engine::Settings& settings,
              const BatchObserver& observer)
      : batch_(batch), plan_(plan), settings_(settings), observer_(observer) {}

  // Returns whether the batch goes on.
  bool run(std::size_t next, std::size_t last) {
    to_do_ = static_cast<double>(
        std::count(plan_.skipped.begin() + next, plan_.skipped.begin() + last, false));
    const std::size_t outputs = std::max<std::size_t>(batch_.pattern.outputs.size(), 1);
    const auto fitting = static_cast<std::size_t>(
        std::max(settings_.memory / least_bytes_per_file, files_in_any_memory));
    const std::size_t threads = settings_.ranks != nullptr
                                    ? 1
                                    : std::min({static_cast<std::size_t>(settings_.threads),
                                                io::most_undos / outputs, fitting});
    observer_.progress(0, to_do_);
    while (next < last && !stopped_) {
      const std::size_t first = next;
      const auto [end, runs] = small_files_from(next, last, threads * runs_per_thread_and_round);
      if (threads > 1 && runs >= threads) next = run_together(next, end, threads);
      while (next < std::max(end, first + 1) && !stopped_) run_alone(next++);
    }
    return !stopped_;
  }

 private:
  // Where they end, and how many of them are to run.
  [[nodiscard]] std::pair<std::size_t, std::size_t> small_files_from(std::size_t end,
                                                                     std::size_t last,
                                                                     std::size_t most) const {
    std::size_t runs = 0;
    for (; plan_.is_independent && end < last && runs < most; ++end) {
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
                  const Gate& gate) {
    const std::string& file = batch_.files[index];
    Outcome outcome{file};
    if (plan_.skipped[index]) return outcome;
    try {
      Request request = request_for(batch_.pattern, file);
      request.settings = settings;
      request.settings.progress = [this](std::int64_t done, std::int64_t total) {
        end_if_signalled();
        observer_.progress(done_ + static_cast<double>(done) / static_cast<double>(total), to_do_);
      };
      outcome.report = job::run(
          request,
          {[&](const std::string& text) { log.warn(about(file, text)); },
           [&](const std::string& text) { log.detail(about(file, text)); }, log.exceeding_memory},
          gate);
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

  void run_alone(std::size_t index) { tell(attempt(index, settings_, observer_.log, open_gate)); }

  // Returns the first file that is left to run alone, or `end`.
  std::size_t run_together(std::size_t first, std::size_t end, std::size_t threads) {
    engine::Settings settings = settings_;
    settings.threads = 1;
    settings.memory =
        std::max<std::int64_t>(settings.memory / static_cast<std::int64_t>(threads), 1);
    settings.spare_memory /= static_cast<std::int64_t>(threads);
    const auto run_one = [&](std::size_t place, const Log& log, const Gate& gate) {
      return attempt(first + place, settings, log, gate);
    };
    const auto finished = run_side_by_side(end - first, threads, batch_.keep_going, run_one);
    for (const Finished& one : finished) {
      one.replay(observer_.log);
      tell(one.outcome);
    }
    return first + finished.size();
  }

  const Batch& batch_;
  const BatchPlan& plan_;
  const engine::Settings& settings_;
  const BatchObserver& observer_;
  double to_do_ = 0;
  std::atomic<int> done_ = 0;
  bool stopped_ = false;
};

}  // namespace

void run(const Batch& batch, const BatchObserver& observer) {
  const BatchPlan plan = plan_of(batch);
  engine::Settings settings = batch.pattern.settings;
  const RunFiles run_files = [&](std::size_t first, std::size_t end, const BatchObserver& told) {
    return BatchRunner(batch, plan, settings, told).run(first, end);
  };
  // The ranks take each file together, unless there are files for all that need no order.
  if (settings.ranks == nullptr || !plan.is_independent || plan.runs() < settings.ranks->size()) {
    run_files(0, batch.files.size(), observer);
    return;
  }
  settings.ranks = nullptr;
  share_files(batch, plan, observer, run_files);
}

}  // namespace ndfn::job
