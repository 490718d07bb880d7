#include "cli/options.hpp"

#include <unistd.h>

#include "cli/console.hpp"
#include "cli/process.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"
#include "engine/defaults.hpp"

namespace ndfn::cli {

void CommonOptions::declare(Parser& parser) {
  constexpr std::int64_t most_threads = 4096;
  parser.repeated_option(
      {"--sel", "NAME=FROM..TO", "Select by coordinate or date, in every operand"}, selections_);
  parser.flag("--raw", raw_, "No netCDF unpacking, and no missing values");
  parser.option(
      {"--threads", "N", "Default: one for each CPU of this job"}, threads_,
      [](std::string_view text) { return static_cast<int>(parse_count(text, most_threads)); });
  parser.option({"--memory", "SIZE", "The bound on buffers; default: 32M for each thread"}, memory_,
                parse_size);
  parser.flag("-q,--quiet", quiet_, "No warnings, and no progress bar");
  parser.flag("-v,--verbose", verbose_, "Say more of what is done");
}

bool CommonOptions::shows_progress(bool prints_arrays) const {
  return !quiet_ && ranks_of_process() == nullptr && is_screen(STDERR_FILENO) &&
         !(prints_arrays && is_pipe(STDOUT_FILENO));
}

job::Inspection CommonOptions::apply(bool prints_arrays) const {
  const Verbosity verbosity = verbose_ ? Verbosity::verbose
                              : quiet_ ? Verbosity::quiet
                                       : Verbosity::normal;
  job::Inspection inspection{engine::default_settings(threads_), make_log(verbosity), raw_,
                             selections_};
  if (memory_) {
    inspection.settings.memory = *memory_;
    inspection.settings.spare_memory = 0;
  }
  inspection.settings.isa = math::chosen_isa();
  if (shows_progress(prints_arrays)) inspection.settings.progress = element_progress();
  return inspection;
}

}  // namespace ndfn::cli
