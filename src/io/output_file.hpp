// One file, or standard output, and the results that go into it. Each format has its own kind.
#pragma once

#include "io/output.hpp"

namespace ndfn::io {

// Its constructor checks that the destinations can be written, and locks an existing file. Nothing
// shows under the final name before publish(), and destroying it earlier takes everything back.
class OutputFile {
 public:
  OutputFile() = default;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  virtual ~OutputFile() = default;

  // That of the file which is there.
  [[nodiscard]] virtual Model model() const { return Model::plain; }

  // Throws unless the file can hold these results together.
  virtual void check(std::span<const Result> /*results*/) const {}
  // A sink for each. They must not outlive this.
  virtual std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) = 0;

  // Once the sinks are finished and destroyed: all that is slow or likely to fail.
  virtual void prepare() {}
  virtual void publish() {}
};

using OutputFilePtr = std::unique_ptr<OutputFile>;

// What create() returns for a single result.
std::vector<std::unique_ptr<Sink>> only_sink(std::unique_ptr<Sink> sink);

// Whether the file is there, in the format wanted. Throws if it holds something else that replacing
// it would lose. An empty file is there to be replaced, and counts as absent.
bool exists_as(const std::string& path, const Format& format, const OutputOptions& options);

// For a file that will hold no arrays. Throws if the path has a file that does, or has any other
// that the options do not let it replace.
void require_no_arrays_at(const std::string& path, const OutputOptions& options);

void require_overwrite(const OutputOptions& options);

}  // namespace ndfn::io
