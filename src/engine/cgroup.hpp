// The limits that Linux's control groups set on this process, as containers and schedulers use
// them.
#pragma once

#include <cstdint>
#include <string>

namespace ndfn::engine {

struct CgroupLimits {
  std::int64_t cpus = INT64_MAX;    // the CPU quota, rounded up
  std::int64_t memory = INT64_MAX;  // in bytes
};

// The tightest of the process's groups and their parents, in both versions of the interface. What
// cannot be read sets no limit. `root` goes before every absolute path.
CgroupLimits read_cgroup_limits(const std::string& root = "");

}  // namespace ndfn::engine
