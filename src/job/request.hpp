// A whole command: from the operands as typed to a published result.
#pragma once

#include "engine/task.hpp"
#include "io/output.hpp"
#include "job/log.hpp"

namespace ndfn::job {

struct Request {
  const math::Function* function = nullptr;
  std::vector<std::string> operands;
  std::optional<std::string> where;
  std::optional<std::string> fill;
  std::optional<std::string> output;  // without one, the values are printed
  bool overwrite = false;
  std::optional<DType> dtype;
  std::optional<Order> order;
  engine::Settings settings;
};

struct Report {
  io::Destination destination;
  io::RawArray result;
  engine::Counts counts;
};

// As a formula: "yn(n, x)".
std::string signature_of(const math::Function& function);

Report run(const Request& request, const Log& log);

}  // namespace ndfn::job
