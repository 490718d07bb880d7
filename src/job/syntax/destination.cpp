#include "job/syntax/destination.hpp"

#include <strings.h>

#include <array>
#include <filesystem>

#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

using Kind = io::Destination::Kind;

struct Extension {
  std::string_view suffix;
  Kind kind;
};

constexpr std::array<Extension, 6> extensions{{
    {".npy", Kind::npy},
    {".npz", Kind::npz},
    {".h5", Kind::hdf5},
    {".hdf5", Kind::hdf5},
    {".nc", Kind::hdf5},
    {".nc4", Kind::hdf5},
}};

bool ends_in(std::string_view path, std::string_view suffix) {
  const std::size_t size = suffix.size();
  return path.size() >= size && strncasecmp(&path[path.size() - size], suffix.data(), size) == 0;
}

// The first known extension that ':' or the end follows, and the length of the path up to there.
std::pair<const Extension*, std::size_t> first_extension(std::string_view text) {
  for (std::size_t end = 1; end <= text.size(); ++end) {
    if (end < text.size() && text[end] != ':') continue;
    for (const Extension& extension : extensions) {
      if (ends_in(text.substr(0, end), extension.suffix)) return {&extension, end};
    }
  }
  return {nullptr, 0};
}

bool is_hdf5_file(const std::string& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent) &&
         io::identify(*io::File::open(path)).format == io::Format::hdf5;
}

std::string whole_name(std::string_view text) {
  std::string name = take_name(text);
  if (text.empty()) return name;
  throw Error("an output takes no index or attribute; write \\[ or \\@ for those in its name");
}

std::string member_name(std::string_view text) {
  std::string name = whole_name(text);
  name.erase(0, name.find_first_not_of('/'));
  if (name.ends_with(".npy")) name.resize(name.size() - 4);
  if (name.empty()) throw Error("the array's name is missing after the ':'");
  return name;
}

std::string absolute_dataset_name(std::string_view text) {
  const std::string typed = whole_name(text);
  std::string name;
  for (const std::string_view part : split(typed, '/')) {
    if (!part.empty() && part != ".") name.append("/").append(part);
  }
  if (typed.ends_with('/') || name.empty())
    throw Error("the dataset's name is missing after the '/'");
  return name;
}

}  // namespace

bool ends_a_path(std::string_view part) {
  const auto [extension, end] = first_extension(part);
  return extension != nullptr && end < part.size();
}

io::Destination parse_destination(std::string_view text) {
  if (text == "-") return {Kind::npy_pipe};
  Kind kind = Kind::hdf5;
  auto length = longest_file(text, ":", is_hdf5_file);
  if (!length) {
    const auto [extension, end] = first_extension(text);
    if (extension == nullptr)
      throw Error("an output's name must end in .npy, .npz, .h5, .hdf5 or .nc");
    kind = extension->kind;
    length = end;
  }
  io::Destination destination{kind, std::string(text.substr(0, *length))};
  if (ends_in(destination.path, ".nc") || ends_in(destination.path, ".nc4"))
    destination.model = io::Model::netcdf;
  const bool named = *length < text.size();
  if (kind == Kind::npy && named) throw Error("an NPY file holds one array, which has no name");
  if (kind == Kind::npz)
    destination.name = named ? member_name(text.substr(*length + 1)) : "result";
  if (kind == Kind::hdf5) {
    destination.name = named ? absolute_dataset_name(text.substr(*length + 1)) : "/result";
  }
  return destination;
}

}  // namespace ndfn::job
