#include "io/os/owner.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace ndfn::io {
namespace {

std::string first_line_of(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

// Process numbers mean the same within one boot and one namespace.
const std::string& process_space() {
  static const std::string space = [] {
    std::error_code unknown;
    const std::string boot = first_line_of("/proc/sys/kernel/random/boot_id");
    const std::string inner = std::filesystem::read_symlink("/proc/self/ns/pid", unknown);
    const auto hash = [](const std::string& text) -> std::uint32_t {
      return text.empty() ? std::random_device()() : libdeflate_crc32(0, text.data(), text.size());
    };
    return fmt::format("{:08x}{:08x}-", hash(boot), hash(inner));
  }();
  return space;
}

struct ProcessStatus {
  char state = '?';
  std::uint64_t start = 0;  // which tells apart two processes that had one number
};

// Fields 3 and 22 of proc_pid_stat(5). The second is a name in brackets, which may hold anything.
ProcessStatus status_of_process(pid_t process) {
  const std::string line = first_line_of(fmt::format("/proc/{}/stat", process));
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  ProcessStatus status;
  fields >> status.state;
  std::string skipped;
  for (int field = 4; field < 22; ++field) fields >> skipped;
  fields >> status.start;
  return status;
}

std::string owner_text(pid_t process, const ProcessStatus& status) {
  return fmt::format("{}{:x}-{:x}", process_space(), process, status.start);
}

}  // namespace

std::string this_owner() {
  return owner_text(getpid(), status_of_process(getpid()));
}

Life life_of(const std::string& owner, const File& locked) {
  if (!owner.starts_with(process_space()))
    return locked.file_system() == FileSystem::local ? Life::ended : Life::unknown;
  pid_t process = 0;
  std::from_chars(&owner[process_space().size()], owner.data() + owner.size(), process, 16);
  if (process <= 0 || (kill(process, 0) != 0 && errno == ESRCH)) return Life::ended;
  const ProcessStatus status = status_of_process(process);
  if (status.state == '?') return Life::running;  // /proc may hide other users' processes
  return status.state != 'Z' && owner == owner_text(process, status) ? Life::running : Life::ended;
}

}  // namespace ndfn::io
