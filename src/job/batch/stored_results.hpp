// Tells which runs need not be made, since their results are there.
#pragma once

#include <map>

#include "job/resolve.hpp"

namespace ndfn::job {

// It lists each file once, however many runs write to it.
class StoredResults {
 public:
  // Under `updates`, they must also be of the same formula and inputs, and newer than those.
  bool has_all(const Request& request, const Resolved& job);

 private:
  struct Stored {
    std::string type;
    std::vector<std::string> dimensions;
    std::vector<io::Attribute> attributes;
  };
  using Arrays = std::map<std::optional<std::string>, Stored>;

  const Arrays& arrays_in(const std::string& path);
  bool is_current(const Request& request, const Resolved& job, std::size_t output);
  std::optional<double> time_of_result(const Resolved& job, std::size_t output);
  double time_of_input(const Operand& operand, const io::Destination& destination);

  std::map<std::string, Arrays> files_;
};

}  // namespace ndfn::job
