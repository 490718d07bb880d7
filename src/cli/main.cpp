// Prepares the process, and is the one place where errors end a run.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/terminal.hpp"
#include "io/undo.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

using namespace std::string_view_literals;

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

bool main_has_ended = false;

// OpenMP prints its reason and calls exit(1) when it cannot start a thread.
void end_by_library() {
  if (main_has_ended) return;
  io::undo_unfinished();
  _exit(exit_error);
}

void prepare_process() {
  std::atexit(end_by_library);
  // A signal that the caller ignores, as nohup does, stays ignored. A closed pipe always ends the
  // run quietly, and a file-size limit becomes an ordinary error.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, handle_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGPIPE, end_by_signal);
  std::signal(SIGXFSZ, SIG_IGN);
  // Asking HDF5 to lock would set its lock on an input against ours on the same file as an output.
  // It locks by default, so only a request not to is passed on.
  if (const char* locking = std::getenv("HDF5_USE_FILE_LOCKING");
      locking != nullptr && locking != "FALSE"sv && locking != "0"sv) {
    unsetenv("HDF5_USE_FILE_LOCKING");
  }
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

}  // namespace
}  // namespace ndfn::cli

int main(int argc, char** argv) {
  using ndfn::cli::log_error;
  int status = ndfn::cli::exit_error;
  try {
    ndfn::cli::prepare_process();
    status = ndfn::cli::dispatch(std::vector<std::string>(argv + 1, argv + argc));
  } catch (const std::bad_alloc&) {
    log_error("out of memory; a lower --memory or fewer --threads may help");
  } catch (const ndfn::Error& error) {
    log_error(error.message(), error.excerpt());
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  ndfn::cli::main_has_ended = true;
  return status;
}
