#include "cli/crash.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <string_view>

#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "io/os/activity.hpp"
#include "io/os/undo.hpp"
#include "tensor/tile.hpp"

namespace ndfn::cli {
namespace {

struct CrashSignal {
  int number;
  std::string_view name;
  struct sigaction previous {};
};

std::array<CrashSignal, 5> crash_signals{{{SIGSEGV, "SIGSEGV"},
                                          {SIGBUS, "SIGBUS"},
                                          {SIGFPE, "SIGFPE"},
                                          {SIGILL, "SIGILL"},
                                          {SIGABRT, "SIGABRT"}}};

// A cycle in a damaged file can make a library overflow the stack, so the handler needs another.
class HandlerStack {
 public:
  HandlerStack() {
    constexpr std::size_t bytes = 128 << 10;
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    stack = {};
    stack.ss_sp = memory_.reserve(bytes);
    stack.ss_size = bytes;
    is_set_ = sigaltstack(&stack, nullptr) == 0;
  }
  HandlerStack(const HandlerStack&) = delete;
  HandlerStack& operator=(const HandlerStack&) = delete;

  ~HandlerStack() {
    stack_t none{};
    none.ss_flags = SS_DISABLE;
    if (is_set_) sigaltstack(&none, nullptr);
  }

 private:
  Buffer memory_;
  bool is_set_ = false;
};

// The heap may be spoilt, so the line is built on the stack.
void report_damage(const io::Activity& activity, std::string_view signal) {
  const std::string_view path = activity.path();
  const auto [article, library] = activity.library();
  constexpr std::size_t longest_path = 4096;
  std::array<char, longest_path + 256> line{};
  std::size_t length = 0;
  for (const std::string_view part : std::initializer_list<std::string_view>{
           "ndfn: error: ", path.empty() ? article : path.substr(0, longest_path),
           path.empty() ? " " : ": ", path.empty() ? library : "the",
           " file is probably damaged, since ", library, " crashed on it with ", signal}) {
    for (const char c : part) line[length++] = static_cast<unsigned char>(c) < ' ' ? '?' : c;
  }
  line[length++] = '\n';
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), length);
}

void handle_crash(int number, siginfo_t* cause, void* /*context*/) {
  static std::atomic_flag is_ending;
  while (is_ending.test_and_set()) pause();
  io::undo_unfinished();
  erase_status();
  const CrashSignal& signal = *std::find_if(crash_signals.begin(), crash_signals.end(),
                                            [&](auto& known) { return known.number == number; });
  const bool is_fault = cause->si_code > 0;
  const io::Activity* activity = io::Activity::current();
  if (activity != nullptr && (is_fault || cause->si_pid == getpid())) {
    report_damage(*activity, signal.name);
    _exit(exit_error);
  }
  // A fault comes again when this returns.
  for (const CrashSignal& each : crash_signals) sigaction(each.number, &each.previous, nullptr);
  if (!is_fault) std::raise(number);
}

}  // namespace

void handle_crashes() {
  io::Activity::prepare_threads_with([] { thread_local const HandlerStack stack; });
  struct sigaction action {};
  action.sa_sigaction = handle_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigfillset(&action.sa_mask);
  for (CrashSignal& signal : crash_signals) sigaction(signal.number, &action, &signal.previous);
}

}  // namespace ndfn::cli
