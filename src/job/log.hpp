#pragma once

#include <functional>
#include <string>

namespace ndfn::job {

// Where a job's remarks go. The library itself prints nothing.
struct Log {
  std::function<void(const std::string&)> warn = [](const std::string& /*text*/) {};
  std::function<void(const std::string&)> detail = [](const std::string& /*text*/) {};
};

}  // namespace ndfn::job
