#include "io/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "base/options.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

// `wanted` may be null. A format without names may replace a file of no known format. For one with
// names, a result is expected to be added to the file, so any content is kept.
bool find_as(const std::string& path, const Format* wanted, const OutputOptions& options) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  if (!S_ISREG(status.st_mode)) throw Error("it exists, and is not a regular file");
  // A rename would get round the file's own permissions.
  if (access(path.c_str(), W_OK) != 0) throw_errno("cannot change the file");
  const Format* found = identify(InputFile::at(path)).format;
  if (found != nullptr && found == wanted) return true;
  if (found != nullptr && !found->write_refusal.empty())
    throw Error(std::string(found->write_refusal));
  if (found == &table_format()) found = nullptr;  // Any text is taken for one.
  if (found != nullptr ||
      (wanted != nullptr && wanted->has(Capability::names) && status.st_size > 0))
    throw Error("the file exists in another format, and replacing it would lose what it holds");
  require_overwrite(options);
  return false;
}

}  // namespace

std::vector<std::unique_ptr<Sink>> only_sink(std::unique_ptr<Sink> sink) {
  std::vector<std::unique_ptr<Sink>> sinks;
  sinks.push_back(std::move(sink));
  return sinks;
}

bool exists_as(const std::string& path, const Format& format, const OutputOptions& options) {
  return find_as(path, &format, options);
}

void require_no_arrays_at(const std::string& path, const OutputOptions& options) {
  find_as(path, nullptr, options);
}

void require_overwrite(const OutputOptions& options) {
  if (!options.overwrite)
    throw Error(fmt::format("it exists already; use {} to replace it", Option::overwrite));
}

}  // namespace ndfn::io
