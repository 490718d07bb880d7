#include "io/format.hpp"

#include <strings.h>

#include <algorithm>
#include <filesystem>

#include "io/format_names.hpp"

namespace ndfn::io {

InputFile InputFile::at(const std::string& path) {
  if (std::error_code absent; std::filesystem::is_directory(path, absent)) return {path};
  const FilePtr file = File::open(path);
  return {path, file, file->is_regular() ? file->read_text_at(0, 8) : ""};
}

bool Format::has(Capability capability) const {
  return std::count(capabilities.begin(), capabilities.end(), capability) > 0;
}

const Extension* Format::extension_of(std::string_view path) const {
  for (const Extension& extension : extensions) {
    const std::size_t size = extension.ending.size();
    if (path.size() >= size &&
        strncasecmp(&path[path.size() - size], extension.ending.data(), size) == 0)
      return &extension;
  }
  return nullptr;
}

std::string Format::with_article() const {
  return std::string(article).append(" ").append(name);
}

const Format* find_format(std::string_view name) {
  for (const Format& format : formats()) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

const Format& pipe_format() {
  return *std::find_if(formats().begin(), formats().end(),
                       [](const Format& format) { return format.has(Capability::pipes); });
}

const Format& table_format() {
  return *std::ranges::find_if(
      formats(), [](const Format& format) { return format.has(Capability::columns); });
}

Identity identify(const InputFile& input) {
  if (input.file && input.start.empty()) return {nullptr, "the file is empty"};
  for (const Format& format : formats()) {
    if (format.recognises(input)) return {&format, std::string(format.refusal)};
  }
  if (!input.file) return {nullptr, "this is a directory, not a file or a Zarr store"};
  return {nullptr, "it is " + none_that_is_read() + " file"};
}

void prepare_formats() {
  for (const Format& format : formats()) {
    if (format.prepare_process != nullptr) format.prepare_process();
  }
}

}  // namespace ndfn::io
