// Chooses the command, and is the one place where errors end a run.
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "formula/spelling.hpp"
#include "io/undo.hpp"
#include "ndfn/error.hpp"
#include "ndfn/version.hpp"

namespace ndfn::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view usage =
    R"(Special functions on arrays in NPY, NPZ, HDF5 and netCDF-4 files.

Usage:
  ndfn FUNCTION OPERAND... [OPTIONS]           Apply a function to each element
  ndfn eval FORMULA NAME=OPERAND... [OPTIONS]  Apply a formula, in one pass
  ndfn info FILE...                            List the arrays in files
  ndfn functions [WORD]                        List the functions, or search them
  ndfn help FUNCTION                           Describe one
  ndfn --version

Examples:
  ndfn yn 3 1.5
  ndfn yn 3 x.npy -o y.npy
  ndfn yn run.h5:/n run.h5:/x --where run.h5:/valid -o out.h5:/y
  ndfn eval 'yn(2, k*r)' k=run.h5:/@k r=r.npy --where 'r > 1' --deriv k -o dk.npy

'ndfn help eval' lists the options.
)";

void end_by_signal(int signal) {
  io::undo_unfinished();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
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
    if (std::signal(signal, end_by_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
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

[[noreturn]] void throw_unknown(const std::string& name) {
  if (name.starts_with('-')) {
    throw Error("the function or command must come before '" + name + "'; see 'ndfn --help'");
  }
  if (name.find_first_of("(*+/") != std::string::npos)
    throw Error("a formula goes after 'ndfn eval'");
  throw Error(formula::unknown_function(name, {"eval", "info", "functions", "help"}));
}

}  // namespace

int dispatch(Arguments arguments) {
  if (arguments.empty()) {
    print_aside(usage);
    return exit_error;
  }
  const std::string& name = arguments[0];
  const Arguments rest = arguments.subspan(1);
  if (name == "--help" || name == "-h" || name == "--version") {
    print(name == "--version" ? "ndfn " + std::string(version) + "\n" : usage);
    return exit_done;
  }
  if (name == "eval") return eval_command(rest);
  if (name == "info") return info_command(rest);
  if (name == "functions") return functions_command(rest);
  if (name == "help") return help_command(rest);
  const math::Function* function = math::find_function(name);
  if (function == nullptr) throw_unknown(name);
  return compute_command(*function, rest);
}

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
