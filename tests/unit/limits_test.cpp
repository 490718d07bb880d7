#include <omp.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "catch.hpp"
#include "engine/defaults.hpp"
#include "engine/tiles/budget.hpp"

namespace ndfn::engine {
namespace {

constexpr std::int64_t mebibyte = 1 << 20;

// Of a process that sees these files, each given by its absolute path.
CgroupLimits limits_with(const std::map<std::string, std::string>& files) {
  std::string root = std::filesystem::temp_directory_path() / "ndfn-cgroup-XXXXXX";
  REQUIRE(mkdtemp(root.data()) != nullptr);
  for (const auto& [path, content] : files) {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    std::ofstream(root + path) << content << '\n';
  }
  const CgroupLimits limits = read_cgroup_limits(root);
  std::filesystem::remove_all(root);
  return limits;
}

TEST_CASE("the tightest group of version 2 sets each limit") {
  const CgroupLimits limits = limits_with({
      {"/proc/self/cgroup", "0::/jobs/7/step"},
      {"/proc/self/mountinfo",
       "20 1 8:1 / / rw - ext4 /dev/sda rw\n"
       "30 20 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate"},
      {"/cg/jobs/cpu.max", "800000 100000"},
      {"/cg/jobs/7/cpu.max", "125000 50000"},
      {"/cg/jobs/7/step/cpu.max", "max 100000"},
      {"/cg/jobs/8/cpu.max", "100000 100000"},
      {"/cg/jobs/memory.max", "4096"},
      {"/cg/jobs/7/memory.max", "max"},
  });
  CHECK(limits.cpus == 3);
  CHECK(limits.memory == 4096);
}

TEST_CASE("a container sees its own part of version 1") {
  const CgroupLimits limits = limits_with({
      {"/proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/box/a b/inner\n3:memory:/box\n0::/"},
      {"/proc/self/mountinfo",
       "30 20 0:26 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
       "31 20 0:27 /box/a /other rw - cgroup cgroup rw,cpu,cpuacct\n"
       "32 20 0:27 /box/a\\040b /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
       "33 20 0:28 /box /cg/memory rw - cgroup cgroup rw,memory"},
      {"/other/cpu.cfs_quota_us", "1000"},
      {"/other/cpu.cfs_period_us", "1000"},
      {"/cg/cpu,cpuacct/cpu.cfs_quota_us", "200000"},
      {"/cg/cpu,cpuacct/cpu.cfs_period_us", "100000"},
      {"/cg/cpu,cpuacct/inner/cpu.cfs_quota_us", "-1"},
      {"/cg/cpu,cpuacct/inner/cpu.cfs_period_us", "100000"},
      {"/cg/memory/memory.limit_in_bytes", "8192"},
  });
  CHECK(limits.cpus == 2);
  CHECK(limits.memory == 8192);
}

TEST_CASE("groups that cannot be read set no limit") {
  const auto cpus_in = [](const std::string& group, const std::string& quota) {
    return limits_with({{"/proc/self/cgroup", "0::" + group},
                        {"/proc/self/mountinfo", "30 20 0:26 / /cg rw - cgroup2 cgroup2 rw"},
                        {"/cg/cpu.max", quota}})
        .cpus;
  };
  CHECK(cpus_in("/", "1000 100000") == 1);
  CHECK(cpus_in("/../outside", "1000 100000") == INT64_MAX);
  CHECK(cpus_in("/", "1000 0") == INT64_MAX);
  CHECK(cpus_in("/", "") == INT64_MAX);
  CHECK(limits_with({}).cpus == INT64_MAX);
}

TEST_CASE("a CPU quota limits only a number of threads that nobody chose") {
  const CgroupLimits one_cpu{.cpus = 1};
  const int before = omp_get_max_threads();
  omp_set_num_threads(omp_get_num_procs());
  const bool is_chosen = std::getenv("OMP_NUM_THREADS") != nullptr;
  CHECK(default_settings({}, one_cpu).threads == (is_chosen ? omp_get_num_procs() : 1));
  CHECK(default_settings({}, {}).threads == omp_get_num_procs());
  CHECK(default_settings(5, one_cpu).threads == 5);
  omp_set_num_threads(omp_get_num_procs() + 1);
  CHECK(default_settings({}, one_cpu).threads == omp_get_num_procs() + 1);
  omp_set_num_threads(before);
}

TEST_CASE("the default memory grows with the threads, up to a quarter of what there is") {
  CHECK(default_settings(1, {}).memory == 64 * mebibyte);
  CHECK(default_settings(2, {}).memory == 64 * mebibyte);
  CHECK(default_settings(64, {}).memory == 2048 * mebibyte);
  const Settings confined = default_settings(64, {.memory = 1024 * mebibyte});
  CHECK(confined.memory + confined.spare_memory == 256 * mebibyte);
  CHECK(default_settings(64, {.memory = mebibyte}).memory == 64 * mebibyte);
}

TEST_CASE("threads are left out until the others have room for a chunk each") {
  const Storage result{DType::float32, Layout::contiguous({99, 1024, 1024}), {}};
  Storage chunked = result;
  chunked.chunks = {1, 1024, 1024};
  // A thread takes 8 MiB for its tile, and as much to decode.
  const TilePlanner planner{{&chunked, 1},
                            [](const Settings& /*tried*/) {
                              return Footprint{8, 8 * mebibyte};
                            },
                            [&](const Settings& /*tried*/, std::int64_t most) {
                              return Tiling(result, Order::c, {&chunked, 1}, {4096, most});
                            }};
  const auto threads_in = [&](std::int64_t memory, std::int64_t spare) {
    const Tiling tiling = tiles_within_memory(
        planner, {.threads = 64, .memory = memory * mebibyte, .spare_memory = spare * mebibyte});
    return tiling.suits(chunked) ? tiling.threads() : 0;
  };
  CHECK(threads_in(1024, 0) == 64);
  CHECK(threads_in(160, 0) == 10);
  CHECK(threads_in(160, 160) == 20);
  CHECK(threads_in(16, 0) == 1);
  CHECK(threads_in(8, 0) == 0);
}

}  // namespace
}  // namespace ndfn::engine
