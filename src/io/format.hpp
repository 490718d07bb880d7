// The table of file formats. docs/adding-a-format.md describes a row.
#pragma once

#include <memory>

#include "io/cf/model.hpp"
#include "io/chunks/codec.hpp"
#include "io/open_array.hpp"
#include "io/os/file.hpp"

namespace ndfn::io {

struct Destination;
struct OutputOptions;
class OutputFile;

// What a path leads to. A folder has only the path, and a pipe has no `start`.
struct InputFile {
  std::string path;
  FilePtr file{};
  std::string start{};  // the first 8 bytes
  std::string taken{};  // what has been read from a pipe, to tell its format

  // It does not read from a pipe.
  static InputFile at(const std::string& path);
};

enum class Capability {
  names,        // A file holds any number of arrays, each with a name.
  fields,       // An element may be a record of named fields.
  metadata,     // Arrays have attributes and a grid.
  chunks,       // An array may be cut into chunks, and only those are compressed.
  only_chunks,  // Every array is cut into chunks.
  versions,     // The user may choose the version of a new file.
  columns,     // Its arrays are the columns of a text, which is written whole and has no signature.
  checksums,   // A chunk may have a checksum.
  f_order,     // An array may be in Fortran's order.
  pipes,       // It is what pipes and the standard streams carry. One format has this.
  any_ending,  // Results are added to an existing file whatever its name ends in.
  repairs,     // Opening may repair the file, so the format calls watch() itself after that.
};

// An ending of an output's path, and the model that a file with that ending must follow.
struct Extension {
  std::string_view ending;
  Model model = Model::plain;
};

struct Format {
  std::string_view name;
  std::string_view article = "a";
  std::vector<Extension> extensions{};  // none unless it is written
  bool (*recognises)(const InputFile& input) = nullptr;
  std::string_view refusal{};  // if it is not read: what the file is, and what to do

  std::string_view write_refusal{};  // the same if it is read, but a user might try to add to it
  std::vector<Capability> capabilities{};
  std::vector<Codec> codecs{};  // with which results can be compressed

  // These are as in input.hpp. Only a format with names is given one.
  std::vector<ArrayInfo> (*list)(const InputFile& input) = nullptr;
  OpenArray (*open)(const InputFile& input, const std::optional<std::string>& name,
                    const OpenOptions& options, FieldPath fields) = nullptr;
  SourcePtr (*open_attribute)(const InputFile& input, const std::string& object,
                              const std::string& name) = nullptr;

  // Nothing unless the file follows netCDF's data model, and is best shown as its users know it.
  std::optional<std::vector<Attribute>> (*global_attributes)(const InputFile& input) = nullptr;

  // The destinations all name one file.
  std::unique_ptr<OutputFile> (*create)(std::span<const Destination> destinations,
                                        const OutputOptions& options) = nullptr;
  // A result's name as list() will give it, from the name that was typed.
  std::string (*stored_name)(std::string typed) = nullptr;
  // Whether the format keeps records of its own in attributes of this name.
  bool (*reserves_attribute)(std::string_view name) = nullptr;

  // For a program that has the format's library to itself, before any file is opened.
  void (*prepare_process)() = nullptr;

  [[nodiscard]] bool has(Capability capability) const;
  // Null if the path ends in none of them. Letter case does not count.
  [[nodiscard]] const Extension* extension_of(std::string_view path) const;
  // As in "an NPY".
  [[nodiscard]] std::string with_article() const;
};

// A file has the first of these that recognises it.
std::span<const Format> formats();

// Null if there is none.
const Format* find_format(std::string_view name);

const Format& pipe_format();
// The one that has columns, which a pipe may also bring in.
const Format& table_format();

struct Identity {
  const Format* format = nullptr;  // It may be one that is refused.
  std::string refusal{};           // empty if the file can be read
};

// For a regular file or a folder.
Identity identify(const InputFile& input);

// Calls each format's prepare_process().
void prepare_formats();

}  // namespace ndfn::io
