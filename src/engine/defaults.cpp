#include "engine/defaults.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace ndfn::engine {
namespace {

constexpr std::int64_t default_bytes_per_thread = 32 << 20;
// With this many times as much, every thread has room for netCDF's default chunks of 16 MiB.
constexpr std::int64_t growth_for_chunks = 4;
// The chunk cache, other ranks and the page cache need the rest of the machine's memory.
constexpr std::int64_t machine_share = 4;

int default_threads(std::int64_t quota) {
  const int count = omp_get_max_threads();
  const char* variable = std::getenv("OMP_NUM_THREADS");
  // A program that uses the library may have called omp_set_num_threads.
  const bool was_set = (variable != nullptr && *variable != '\0') || count != omp_get_num_procs();
  return was_set ? count : static_cast<int>(std::min<std::int64_t>(count, quota));
}

}  // namespace

const CgroupLimits& process_limits() {
  static const CgroupLimits limits = [] {
    CgroupLimits found = read_cgroup_limits();
    if (const std::int64_t pages = sysconf(_SC_PHYS_PAGES); pages > 0)
      found.memory = std::min(found.memory, pages * sysconf(_SC_PAGESIZE));
    return found;
  }();
  return limits;
}

Settings default_settings(std::optional<int> threads, const CgroupLimits& limits) {
  Settings settings;
  settings.threads = threads ? *threads : default_threads(limits.cpus);
  const std::int64_t least = settings.memory;
  const std::int64_t most = std::max(limits.memory / machine_share, least);
  settings.memory = std::clamp(settings.threads * default_bytes_per_thread, least, most);
  settings.spare_memory = std::min(growth_for_chunks * settings.memory, most) - settings.memory;
  return settings;
}

}  // namespace ndfn::engine
