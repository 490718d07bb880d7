// The files are described in cgroups(7), in proc(5) under mountinfo, and in the kernel's
// cgroup-v2.rst and sched-bwc.rst.
#include "engine/cgroup.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <optional>
#include <string_view>
#include <vector>

namespace ndfn::engine {
namespace {

std::vector<std::string> lines_of(const std::string& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

// Removes the first field and its separator from the text.
std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

bool has_item(std::string_view list, std::string_view item) {
  while (!list.empty()) {
    if (take_field(list, ',') == item) return true;
  }
  return false;
}

// The positive number at that place in the file. A missing limit is written as "max" or -1.
std::optional<std::int64_t> number_in_file(const std::string& path, int place = 0) {
  std::ifstream file(path);
  std::int64_t number = 0;
  for (int i = 0; i <= place; ++i) file >> number;
  return file && number > 0 ? std::optional(number) : std::nullopt;
}

// mountinfo writes a space or a backslash as a backslash and three octal digits.
std::string unescaped_path(std::string_view text) {
  std::string path;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto code = static_cast<unsigned char>(text[i]);
    if (code == '\\' && i + 3 < text.size()) {
      std::from_chars(&text[i + 1], &text[i + 1] + 3, code, 8);
      i += 3;
    }
    path += static_cast<char>(code);
  }
  return path;
}

// Of the process's group and of its parents, in the hierarchy that has this controller. Version 2
// has one hierarchy, which names none.
std::vector<std::string> group_folders(const std::vector<std::string>& groups,
                                       const std::vector<std::string>& mounts,
                                       std::string_view controller) {
  std::optional<std::string> group;
  for (std::string_view line : groups) {
    take_field(line, ':');
    const std::string_view controllers = take_field(line, ':');
    if (controllers == controller || has_item(controllers, controller)) group = line;
  }
  std::vector<std::string> folders;
  if (!group) return folders;
  for (std::string_view line : mounts) {
    const std::size_t type = line.find(controller.empty() ? " - cgroup2 " : " - cgroup ");
    if (type == std::string_view::npos) continue;
    if (!controller.empty() && !has_item(line.substr(line.rfind(' ') + 1), controller)) continue;
    for (int skipped = 0; skipped < 3; ++skipped) take_field(line, ' ');
    // A container may have only its own part of the hierarchy mounted.
    std::string top = unescaped_path(take_field(line, ' '));
    if (top == "/") top.clear();
    if (!(*group + "/").starts_with(top + "/")) continue;
    std::string_view below =
        std::string_view(*group).substr(std::min(top.size() + 1, group->size()));
    if (below.starts_with("../") || below == "..") continue;
    folders.push_back(unescaped_path(take_field(line, ' ')));
    while (!below.empty())
      folders.push_back(folders.back() + "/" + std::string(take_field(below, '/')));
  }
  return folders;
}

}  // namespace

CgroupLimits read_cgroup_limits(const std::string& root) {
  const std::vector<std::string> groups = lines_of(root + "/proc/self/cgroup");
  const std::vector<std::string> mounts = lines_of(root + "/proc/self/mountinfo");
  CgroupLimits limits;
  const auto limit_cpus = [&](const std::string& quotas, const std::string& periods, int place) {
    const auto quota = number_in_file(root + quotas);
    const auto period = quota ? number_in_file(root + periods, place) : std::nullopt;
    if (quota && period) limits.cpus = std::min(limits.cpus, (*quota - 1) / *period + 1);
  };
  const auto limit_memory = [&](const std::string& path) {
    limits.memory = std::min(limits.memory, number_in_file(root + path).value_or(INT64_MAX));
  };
  for (const std::string& folder : group_folders(groups, mounts, "")) {
    limit_cpus(folder + "/cpu.max", folder + "/cpu.max", 1);
    limit_memory(folder + "/memory.max");
  }
  for (const std::string& folder : group_folders(groups, mounts, "cpu"))
    limit_cpus(folder + "/cpu.cfs_quota_us", folder + "/cpu.cfs_period_us", 0);
  for (const std::string& folder : group_folders(groups, mounts, "memory"))
    limit_memory(folder + "/memory.limit_in_bytes");
  return limits;
}

}  // namespace ndfn::engine
