#pragma once

#include <functional>
#include <string>

namespace ndfn::job {

// Where a job's remarks go. The library itself prints nothing.
struct Log {
  std::function<void(const std::string&)> warn = [](const std::string& /*text*/) {};
  std::function<void(const std::string&)> detail = [](const std::string& /*text*/) {};
  // Called before more is taken than --memory allows. It may throw to prevent that.
  std::function<void()> exceeding_memory = [] {};
};

}  // namespace ndfn::job
