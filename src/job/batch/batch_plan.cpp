#include "job/batch/batch_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "base/options.hpp"
#include "engine/ranks/ranks.hpp"
#include "formula/syntax/number.hpp"
#include "io/input.hpp"
#include "io/publish/new_file.hpp"
#include "job/batch/stored_results.hpp"
#include "job/syntax/placeholders.hpp"
#include "job/syntax/spec.hpp"

namespace ndfn::job {
namespace {

namespace fs = std::filesystem;

// A folder that is not there is for the run to report.
std::string identity_of(const std::string& path) {
  try {
    return io::final_path(path);
  } catch (const Error&) {
    return fs::absolute(path).lexically_normal();
  }
}

class Planner {
 public:
  explicit Planner(const Batch& batch) : batch_(batch), operands_(batch.files.size()) {
    plan_.skipped.resize(batch.files.size());
  }

  // A mistake that shows with every file is the pattern's. Any other is for its run to report.
  BatchPlan plan() {
    std::optional<Error> mistake;
    bool any_resolved = false;
    for (std::size_t run = 0; run < batch_.files.size(); ++run) {
      std::optional<Resolved> job;
      try {
        job = resolve(request_for(batch_.pattern, batch_.files[run]), {});
        for (const io::Destination& destination : job->destinations) {
          if (destination.is_file())
            with_context(destination.label(), [&] { io::final_path(destination.path); });
        }
      } catch (const Error& error) {
        if (!mistake) mistake = error;
        continue;
      }
      any_resolved = true;
      add(run, *job);
    }
    if (mistake && !any_resolved) throw Error(*mistake);
    require_distinct_arrays();
    for (std::size_t run = 0; run < operands_.size() && plan_.is_independent; ++run)
      plan_.is_independent = !reads_what_another_writes(run);
    return plan_;
  }

 private:
  struct Claim {
    std::size_t run;
    std::string label;
  };

  void add(std::size_t run, const Resolved& job) {
    for (const Operand& operand : job.operands) {
      if (run == 1 && std::count(operands_[0].begin(), operands_[0].end(), operand.text) > 0 &&
          reads_a_pipe(operand.text)) {
        throw Error(fmt::format("{}: a pipe cannot be an operand of every run of {}",
                                operand.label(), Option::each));
      }
      if (!formula::is_number(operand.text)) operands_[run].push_back(operand.text);
    }
    const bool updates = batch_.pattern.updates;
    plan_.skipped[run] = (batch_.skip_existing || updates) &&
                         stored_.has_all(batch_.pattern, job) &&
                         !(updates && reads_what_another_writes(run));
    for (const io::Destination& destination : job.destinations) {
      if (!destination.is_file()) plan_.is_independent = false;
      if (destination.is_printed()) continue;
      const std::string file = destination.is_file() ? identity_of(destination.path) : "";
      if (plan_.skipped[run] && (!destination.name || destination.has(io::Capability::columns)) &&
          file == identity_of(batch_.files[run])) {
        throw Error(fmt::format("{}: it is its own input, so {} would always skip it",
                                destination.label(),
                                updates ? Option::update : Option::skip_existing));
      }
      arrays_.emplace(
          file + '\0' +
              (destination.has(io::Capability::columns) ? "" : destination.name.value_or("")) + "/",
          Claim{run, destination.label()});
      if (!plan_.skipped[run] && writers_.emplace(file, run).first->second != run)
        plan_.is_independent = false;
    }
  }

  // In sorted order, what lies in a group comes straight after it.
  void require_distinct_arrays() const {
    const auto clash = std::adjacent_find(arrays_.begin(), arrays_.end(), [](auto& a, auto& b) {
      return b.first.starts_with(a.first) && a.second.run != b.second.run;
    });
    if (clash == arrays_.end()) return;
    throw Error(
        fmt::format("{} and {} would both be written to {}; give {} a {{stem}} or {{dir}} that "
                    "tells them apart",
                    batch_.files[clash->second.run], batch_.files[std::next(clash)->second.run],
                    clash->second.label, Option::output));
  }

  [[nodiscard]] bool reads_what_another_writes(std::size_t run) const {
    const auto is_another_runs = [&](const std::string& path) {
      const auto writer = writers_.find(identity_of(path));
      return writer != writers_.end() && writer->second != run;
    };
    return std::any_of(operands_[run].begin(), operands_[run].end(), [&](const std::string& text) {
      return longest_file(text, file_ends, is_another_runs).has_value();
    });
  }

  const Batch& batch_;
  BatchPlan plan_;
  StoredResults stored_;
  std::vector<std::vector<std::string>> operands_;  // of each run
  std::multimap<std::string, Claim> arrays_;        // by file, and then name
  std::map<std::string, std::size_t> writers_;      // by file
};

}  // namespace

BatchPlan plan_of(const Batch& batch) {
  require_placeholders(batch.pattern);
  engine::Ranks* ranks = batch.pattern.settings.ranks;
  if (ranks == nullptr) return Planner(batch).plan();
  Message message;
  if (ranks->is_root()) {
    const BatchPlan own = Planner(batch).plan();
    message.put(own.is_independent);
    message.put_text(std::string(own.skipped.begin(), own.skipped.end()));
  }
  MessageReader plan = ranks->from_root(message);
  const auto is_independent = plan.take<bool>();
  const std::string_view skipped = plan.take_text();
  return {std::vector<bool>(skipped.begin(), skipped.end()), is_independent};
}

bool is_done(const Request& request) {
  engine::Ranks* ranks = request.settings.ranks;
  const bool looks = ranks == nullptr || ranks->is_root();
  const bool done = looks && StoredResults().has_all(request, resolve(request, {}));
  return ranks != nullptr ? ranks->from_root(done) : done;
}

}  // namespace ndfn::job
