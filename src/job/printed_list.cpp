#include "job/printed_list.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/options.hpp"
#include "io/print/columns.hpp"

namespace ndfn::job {

PrintedList::PrintedList(std::span<const io::Result> results,
                         std::span<const formula::Place> places) {
  Dims longest;
  for (const io::Result& result : results) {
    const Dims& shape = result.array.shape;
    if (shape.size() > 1 || (!shape.empty() && !longest.empty() && shape != longest)) {
      places[columns_.size()].fail(fmt::format(
          "this result is {}, and only numbers and columns of one length are printed side by side; "
          "store the results with {} FILE",
          to_string(shape), Option::output));
    }
    if (!shape.empty()) longest = shape;
    columns_.push_back(Temporary::anywhere(result.array));
  }
}

std::vector<Sink*> PrintedList::create() {
  std::vector<Sink*> sinks;
  for (const TemporaryPtr& column : columns_) {
    column->create();
    sinks.push_back(&column->sink());
  }
  return sinks;
}

void PrintedList::print(const io::OutputOptions& options) const {
  const std::vector<SourcePtr> columns(columns_.begin(), columns_.end());
  io::print_columns(*io::File::duplicate(STDOUT_FILENO), columns, options.goes_to_terminal(),
                    options.digits);
}

}  // namespace ndfn::job
