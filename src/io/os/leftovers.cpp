#include "io/os/leftovers.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>
#include <random>
#include <set>

#include "io/os/folder.hpp"
#include "io/os/owner.hpp"

namespace ndfn::io {
namespace {

constexpr std::string_view leftover_prefix = ".ndfn-";
constexpr std::string_view leftover_suffix = ".tmp";

// A long listing is read by only some of the runs, so that a loop over many stays linear.
bool is_due_for_listing(const std::filesystem::path& folder) {
  constexpr std::int64_t quick_listing_bytes = 256 << 10;
  static std::mutex mutex;
  static std::set<std::filesystem::path> seen;
  const std::lock_guard lock(mutex);
  struct stat status {};
  if (!seen.insert(folder).second || stat(folder.c_str(), &status) != 0) return false;
  return status.st_size <= quick_listing_bytes ||
         std::random_device()() % (status.st_size / quick_listing_bytes + 1) == 0;
}

// `middle` is what its name has between the prefix and the suffix: any owner, and a random number.
bool is_abandoned(const std::filesystem::path& path, const std::string& middle) {
  if (middle.size() < 16 || middle.find_first_not_of("0123456789abcdef-") != std::string::npos)
    return false;
  const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return false;
  const File file(descriptor);
  std::error_code absent;
  if (!(file.is_regular() || std::filesystem::is_directory(path, absent)) ||
      !file.try_lock(LOCK_SH))
    return false;
  const std::size_t end = middle.rfind('-');
  const Life life = end == std::string::npos ? Life::unknown : life_of(middle.substr(0, end), file);
  const auto silence = std::chrono::system_clock::now() - file.stamp().modified;
  return life == Life::ended || (life == Life::unknown && silence > std::chrono::hours(1));
}

}  // namespace

std::filesystem::path temporary_name_in(const std::filesystem::path& folder) {
  return folder / fmt::format("{}{}-{:08x}{}", leftover_prefix, this_owner(),
                              std::random_device()(), leftover_suffix);
}

void remove_leftovers_in(const std::filesystem::path& folder) {
  if (!is_due_for_listing(folder)) return;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(leftover_prefix) || !name.ends_with(leftover_suffix)) continue;
    const std::string middle = entry->path().stem().string().substr(leftover_prefix.size());
    if (is_abandoned(entry->path(), middle)) remove_whole(entry->path().c_str());
  }
}

}  // namespace ndfn::io
