// A list of results that is printed. Each is computed whole, since they need not share a pass.
#pragma once

#include "io/output.hpp"
#include "job/plan/temporary.hpp"

namespace ndfn::job {

class PrintedList {
 public:
  // Throws, with a caret at one of the places, unless they can stand side by side.
  PrintedList(std::span<const io::Result> results, std::span<const formula::Place> places);

  std::vector<Sink*> create();
  void print(const io::OutputOptions& options) const;

 private:
  std::vector<TemporaryPtr> columns_;
};

}  // namespace ndfn::job
