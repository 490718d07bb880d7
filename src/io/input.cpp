#include "io/input.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "io/format_names.hpp"
#include "io/os/watch.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

std::pair<InputFile, const Format&> open_input(const std::string& path) {
  const bool is_standard = path == "-";
  const InputFile input =
      is_standard ? InputFile{path, File::duplicate(STDIN_FILENO)} : InputFile::at(path);
  if (input.file && (is_standard || !input.file->is_regular())) {
    if (input.file->is_terminal())
      throw Error(fmt::format("it is a terminal; pipe {} data in", pipe_format().name));
    if (input.file->is_regular()) watch("/dev/stdin");
    return {input, pipe_format()};
  }
  const Identity identity = identify(input);
  if (!identity.refusal.empty()) throw Error(identity.refusal);
  if (!identity.format->has(Capability::repairs)) watch(path);
  return {input, *identity.format};
}

}  // namespace

OpenArray open_array(const std::string& path, const std::optional<std::string>& name,
                     const OpenOptions& options, FieldPath fields) {
  const auto [input, format] = open_input(path);
  if (name && !format.has(Capability::names)) {
    throw Error(fmt::format("{} file holds one array, which has no name; leave out ':{}'",
                            format.with_article(), *name));
  }
  return format.open(input, name, options, fields);
}

SourcePtr open_attribute(const std::string& path, const std::string& object,
                         const std::string& name) {
  const auto [input, format] = open_input(path);
  if (!format.has(Capability::metadata)) {
    throw Error("only " + FormatNames::read_with(Capability::metadata).any() +
                " file has attributes");
  }
  return format.open_attribute(input, object, name);
}

std::vector<ArrayInfo> list_arrays(const std::string& path) {
  const auto [input, format] = open_input(path);
  return format.list(input);
}

}  // namespace ndfn::io
