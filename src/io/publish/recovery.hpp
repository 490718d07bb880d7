// What a run may do about a file whose change an earlier run left unfinished.
#pragma once

#include <functional>
#include <string>

namespace ndfn::io {

// For the whole process. Set it before any file is opened.
struct RepairPolicy {
  bool changes_files = true;  // if not, a file that needs a repair is an error
  std::function<void(const std::string&)> tell = [](const std::string& /*what*/) {};
};

RepairPolicy& repair_policy();

}  // namespace ndfn::io
