#include "cli/options.hpp"

#include <unistd.h>

#include "cli/console.hpp"
#include "cli/process.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"
#include "engine/run.hpp"

namespace ndfn::cli {

void CommonOptions::declare(Parser& parser) {
  constexpr std::int64_t most_threads = 4096;
  settings_.threads = engine::default_threads();
  parser.flag("--raw", raw_, "No netCDF unpacking, and no missing values");
  parser.option({"--threads", "N", "Default: one for each CPU of this job"}, settings_.threads,
                [](std::string_view text) { return parse_count(text, most_threads); });
  parser.option({"--memory", "SIZE", "The bound on buffers; default: 64M"}, settings_.memory,
                parse_size);
  parser.flag("-q,--quiet", quiet_, "No warnings, and no progress bar");
  parser.flag("-v,--verbose", verbose_, "Say more of what is done");
}

bool CommonOptions::shows_progress(bool prints_arrays) const {
  return !quiet_ && team_of_process() == nullptr && is_screen(STDERR_FILENO) &&
         !(prints_arrays && is_pipe(STDOUT_FILENO));
}

job::Inspection CommonOptions::apply(bool prints_arrays) const {
  const Verbosity verbosity = verbose_ ? Verbosity::verbose
                              : quiet_ ? Verbosity::quiet
                                       : Verbosity::normal;
  job::Inspection inspection{settings_, make_log(verbosity), raw_};
  inspection.settings.target = math::chosen_target();
  if (shows_progress(prints_arrays)) inspection.settings.progress = element_progress();
  return inspection;
}

}  // namespace ndfn::cli
