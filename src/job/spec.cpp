#include "job/spec.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <array>
#include <charconv>
#include <filesystem>

#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

using Kind = io::Destination::Kind;
constexpr auto npos = std::string_view::npos;
constexpr std::string_view file_ends = ":[@";

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::optional<std::int64_t> parse_bound(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || text == "None") return std::nullopt;
  const char* last = text.data() + text.size();
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data() + (text[0] == '+' ? 1 : 0), last, value);
  if (error == std::errc::invalid_argument || end != last) {
    throw Error(fmt::format("'{}' in the index is not an integer, a slice, None or ...", text));
  }
  if (error == std::errc::result_out_of_range) return text[0] == '-' ? -INT64_MAX : INT64_MAX;
  return value;
}

Index parse_index(std::string_view text) {
  text = trimmed(text);
  if (text == "...") return Ellipsis{};
  if (text == "None" || text == "newaxis" || text == "np.newaxis") return NewAxis{};
  const auto parts = split(text, ':');
  if (parts.size() > 3) throw Error(fmt::format("the slice '{}' has too many colons", text));
  if (text.empty()) throw Error("the index has an empty entry");
  if (parts.size() == 1) return parse_bound(text).value();
  const auto step = parts.size() == 3 ? parse_bound(parts[2]) : std::nullopt;
  return Slice{parse_bound(parts[0]), parse_bound(parts[1]), step.value_or(1)};
}

// Takes a name from the front of `text`, up to any attribute or index.
std::string take_name(std::string_view& text) {
  std::string name;
  for (; !text.empty() && text[0] != '[' && text[0] != '@'; text.remove_prefix(1)) {
    if (text.size() > 1 && text[0] == '\\' && std::string_view("@[\\").find(text[1]) != npos) {
      text.remove_prefix(1);
    }
    name += text[0];
  }
  if (name.empty()) throw Error("a name must follow the ':' or the '@'");
  return name;
}

// The length of the longest prefix that is a file and is followed by one of `followers` or the end.
std::optional<std::size_t> longest_file(std::string_view text, std::string_view followers,
                                        const FileTest& exists) {
  for (std::size_t end = text.size(); end != npos && end > 0;
       end = text.find_last_of(followers, end - 1)) {
    if (exists(std::string(text.substr(0, end)))) return end;
  }
  return std::nullopt;
}

struct Extension {
  std::string_view suffix;
  std::optional<Kind> kind;
};

constexpr std::array<Extension, 5> extensions{{
    {".npy", Kind::npy},
    {".npz", std::nullopt},
    {".h5", Kind::hdf5},
    {".hdf5", Kind::hdf5},
    {".nc", Kind::hdf5},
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

std::string absolute_dataset_name(std::string_view text) {
  const std::string typed = take_name(text);
  if (!text.empty())
    throw Error("an output takes no index or attribute; write \\[ or \\@ for those in its name");
  std::string name;
  for (const std::string_view part : split(typed, '/')) {
    if (!part.empty() && part != ".") name.append("/").append(part);
  }
  if (typed.ends_with('/') || name.empty())
    throw Error("the dataset's name is missing after the '/'");
  return name;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == npos ? "" : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

bool reads_standard_input(std::string_view text) {
  return text == "-" || text.starts_with("-[");
}

bool names_a_file(std::string_view text) {
  return longest_file(text, file_ends, file_exists).has_value();
}

bool file_exists(const std::string& path) {
  std::error_code error;
  // A file that we may not look at is better reported by the attempt to open it.
  return std::filesystem::exists(path, error) || error == std::errc::permission_denied;
}

std::vector<Indices> parse_subscripts(std::string_view text) {
  std::vector<Indices> subscripts;
  while (!text.empty()) {
    if (text[0] != '[') throw Error(fmt::format("'{}' cannot follow an index", text));
    const std::size_t close = text.find(']');
    if (close == npos) throw Error("the index has no closing ']'");
    std::string_view inside = trimmed(text.substr(1, close - 1));
    if (inside.ends_with(',')) inside.remove_suffix(1);
    Indices& indices = subscripts.emplace_back();
    for (const std::string_view entry : split(inside, ',')) indices.push_back(parse_index(entry));
    text.remove_prefix(close + 1);
  }
  return subscripts;
}

ArraySpec parse_array_spec(std::string_view text, const FileTest& exists) {
  if (reads_standard_input(text)) return {"-", {}, parse_subscripts(text.substr(1))};
  const auto length = longest_file(text, file_ends, exists);
  if (!length) throw Error("there is no such file");
  ArraySpec spec{std::string(text.substr(0, *length)), {}, {}};
  text.remove_prefix(*length);
  if (text.starts_with(':')) {
    text.remove_prefix(1);
    if (!text.starts_with('@')) spec.name = take_name(text);
  }
  if (text.starts_with('@')) {
    text.remove_prefix(1);
    spec.attribute = take_name(text);
  }
  spec.subscripts = parse_subscripts(text);
  return spec;
}

io::Destination parse_destination(std::string_view text) {
  if (text == "-") return {Kind::npy_pipe};
  Kind kind = Kind::hdf5;
  auto length = longest_file(text, ":", is_hdf5_file);
  if (!length) {
    const auto [extension, end] = first_extension(text);
    if (extension == nullptr) throw Error("an output's name must end in .npy, .h5, .hdf5 or .nc");
    if (!extension->kind) throw Error("ndfn does not write NPZ; use .npy or .h5");
    kind = *extension->kind;
    length = end;
  }
  io::Destination destination{kind, std::string(text.substr(0, *length))};
  destination.netcdf = ends_in(destination.path, ".nc");
  const bool named = *length < text.size();
  if (kind == Kind::npy && named) throw Error("an NPY file holds one array, which has no name");
  if (kind == Kind::hdf5) {
    destination.name = named ? absolute_dataset_name(text.substr(*length + 1)) : "/result";
  }
  return destination;
}

}  // namespace ndfn::job
