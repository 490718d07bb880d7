#include "io/input.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "io/format_names.hpp"
#include "io/os/watch.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

// Its first byte tells NPY from text.
std::pair<InputFile, const Format&> with_format_of_stream(InputFile input) {
  const File& file = *input.file;
  if (!file.is_regular()) input.taken = file.read_text(1);
  const std::string first = file.is_regular() ? file.read_text_at(file.position(), 1) : input.taken;
  const bool is_text = !first.empty() && !pipe_format().recognises({input.path, input.file, first});
  return {std::move(input), is_text ? table_format() : pipe_format()};
}

std::pair<InputFile, const Format&> open_input(const std::string& path) {
  const bool is_standard = path == "-";
  const InputFile input =
      is_standard ? InputFile{path, File::duplicate(STDIN_FILENO)} : InputFile::at(path);
  if (input.file && (is_standard || !input.file->is_regular())) {
    if (input.file->is_terminal())
      throw Error(fmt::format("it is a terminal; pipe {} data or a table in", pipe_format().name));
    if (input.file->is_regular()) watch("/dev/stdin");
    return with_format_of_stream(input);
  }
  const Identity identity = identify(input);
  if (!identity.refusal.empty()) throw Error(identity.refusal);
  if (!identity.format->has(Capability::repairs)) watch(path);
  return {input, *identity.format};
}

}  // namespace

OpenArray open_array(const std::string& path, const std::optional<std::string>& name,
                     const OpenOptions& options, FieldPath fields) {
  if (const SharedFile* shared = options.shared_file(path);
      shared != nullptr && shared->state.has_value())
    return table_format().open({path}, name, options, fields);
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

std::optional<std::vector<Attribute>> global_attributes(const std::string& path) {
  if (std::error_code absent; path == "-" || std::filesystem::is_other(path, absent))
    return std::nullopt;
  const auto [input, format] = open_input(path);
  return format.global_attributes != nullptr ? format.global_attributes(input) : std::nullopt;
}

}  // namespace ndfn::io
