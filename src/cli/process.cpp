#include "cli/process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "base/options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/console.hpp"
#include "cli/crash.hpp"
#include "cli/terminal.hpp"
#include "io/format.hpp"
#include "io/os/undo.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

void end_by_signal(int signal) {
  io::undo_unfinished();
  erase_status();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Runs that are stuck in a read get a second to notice.
void handle_signal(int signal) {
  if (io::DeferredSignals::pending() != 0 || !io::DeferredSignals::defer(signal))
    return end_by_signal(signal);
  std::signal(SIGALRM, [](int /*alarm*/) { end_by_signal(io::DeferredSignals::pending()); });
  alarm(1);
}

engine::Ranks* process_ranks = nullptr;
bool main_has_ended = false;

// OpenMP prints its reason and calls exit(1) when it cannot start a thread.
void end_by_library() {
  if (main_has_ended) return;
  io::undo_unfinished();
  _exit(exit_error);
}

std::string flag_of(Option option) {
  if (option == Option::output) return "-o";
  std::string flag = "--" + std::string(plain_name_of(option));
  std::replace(flag.begin(), flag.end(), '_', '-');
  return flag;
}

void prepare_process() {
  spell_options_with(flag_of);
  std::atexit(end_by_library);
  handle_crashes();
  // A signal that the caller ignores, as nohup does, stays ignored. A closed pipe always ends the
  // run quietly, and a file-size limit becomes an ordinary error.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, handle_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGPIPE, end_by_signal);
  std::signal(SIGXFSZ, SIG_IGN);
  io::prepare_formats();
  // A virtual dataset may have thousands of source files.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  // If a standard stream is closed, a result's file could take its number and receive the log.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

int dispatch_on_ranks(Arguments arguments, engine::Ranks& ranks) {
  if (!ranks.is_root()) silence_console();
  process_ranks = &ranks;
  int status = exit_error;
  ranks.together([&] {
    if (!arguments.empty() && !arguments[0].starts_with('-')) {
      const Command* command = &command_named(arguments[0]);
      if (command != &function_command && command != &eval_command && command != &help_command)
        throw Error("ndfn-mpi runs only eval and the functions; use 'ndfn " + arguments[0] + "'");
    }
    status = ranks.from_root(dispatch(arguments));
  });
  return status;
}

}  // namespace

engine::Ranks* ranks_of_process() {
  return process_ranks;
}

int run_process(Arguments arguments, engine::Ranks* ranks) {
  int status = exit_error;
  try {
    prepare_process();
    status = ranks != nullptr ? dispatch_on_ranks(arguments, *ranks) : dispatch(arguments);
  } catch (const std::bad_alloc&) {
    log_error("out of memory; a lower --memory or fewer --threads may help");
  } catch (const Error& error) {
    log_error(error.message(), error.excerpt());
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  main_has_ended = true;
  return status;
}

}  // namespace ndfn::cli
