#include "job/syntax/destination.hpp"

#include <filesystem>

#include "io/format_names.hpp"
#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// The start of an output that is its path. Without a format, there is none.
struct OutputPath {
  const io::Format* format = nullptr;
  std::size_t length = 0;
};

// It ends at the first known extension that ':' or the end follows.
OutputPath path_by_extension(std::string_view text) {
  for (std::size_t end = 1; end <= text.size(); ++end) {
    if (end < text.size() && text[end] != ':') continue;
    for (const io::Format& format : io::formats()) {
      if (format.extension_of(text.substr(0, end)) != nullptr) return {&format, end};
    }
  }
  return {};
}

// It is the longest that leads to a file which takes results whatever its ending.
OutputPath path_by_content(std::string_view text) {
  const io::Format* format = nullptr;
  const auto length = longest_file(text, ":", [&](const std::string& path) {
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(path, absent);
    if (!is_regular_file(status) && !is_directory(status)) return false;
    format = io::identify(io::InputFile::at(path)).format;
    return format != nullptr && format->has(io::Capability::any_ending);
  });
  return length ? OutputPath{format, *length} : OutputPath{};
}

std::string whole_name(std::string_view text) {
  std::string name = take_name(text);
  if (text.empty()) return name;
  throw Error("an output takes no index or attribute; write \\[ or \\@ for those in its name");
}

}  // namespace

bool ends_a_path(std::string_view part) {
  const auto [format, length] = path_by_extension(part);
  return format != nullptr && length < part.size();
}

io::Destination parse_destination(std::string_view text) {
  if (text == "-") return {.format = &io::pipe_format(), .is_pipe = true};
  const OutputPath existing = path_by_content(text);
  const auto [format, length] = existing.format != nullptr ? existing : path_by_extension(text);
  if (format == nullptr) throw Error("an output's name must end in " + io::any_extension());
  io::Destination destination{.format = format, .path = std::string(text.substr(0, length))};
  if (const io::Extension* extension = format->extension_of(destination.path))
    destination.model = extension->model;
  while (destination.path.size() > 1 && destination.path.ends_with('/'))
    destination.path.pop_back();
  const bool is_named = length < text.size();
  if (format->has(io::Capability::names)) {
    destination.name =
        format->stored_name(is_named ? whole_name(text.substr(length + 1)) : "result");
  } else if (is_named) {
    throw Error(format->with_article() + " file holds one array, which has no name");
  }
  return destination;
}

}  // namespace ndfn::job
