#include "job/syntax/spec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <numeric>

#include "ndfn/error.hpp"
#include "tensor/axis_map.hpp"

namespace ndfn::job {
namespace {

constexpr auto npos = std::string_view::npos;

std::optional<std::int64_t> parse_bound(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || text == "None") return std::nullopt;
  const char* last = text.data() + text.size();
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data() + (text[0] == '+' ? 1 : 0), last, value);
  if (error == std::errc::invalid_argument || end != last) {
    throw Error(fmt::format(
        "'{}' in the index is not an integer, a slice, None or ...; a field's name needs quotes",
        text));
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

// These two take a subscript and its closing bracket from the front of `text`.
Subscripts::Step take_step(std::string_view& text, std::size_t fields_before) {
  const std::size_t close = text.find(']');
  if (close == npos) throw Error("the index has no closing ']'");
  std::string_view inside = trimmed(text.substr(0, close));
  if (inside.ends_with(',')) inside.remove_suffix(1);
  Subscripts::Step step{{}, fields_before};
  for (const std::string_view entry : split(inside, ',')) {
    if (entry.find_first_of("=<>") != npos) {
      step.selectors.push_back(Selector::parse(entry));
    } else if (step.selectors.empty()) {
      step.indices.push_back(parse_index(entry));
    } else {
      throw Error("in an index, positions come before any NAME=VALUE");
    }
  }
  text.remove_prefix(close + 1);
  return step;
}

std::string take_field(std::string_view& text) {
  std::string name;
  std::size_t at = 1;
  for (; at < text.size() && text[at] != text[0]; ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    name += text[at];
  }
  if (at == text.size()) throw Error("the field's name has no closing quote");
  text = trimmed(text.substr(at + 1));
  if (!text.starts_with(']')) throw Error("a ']' must follow the field's name");
  text.remove_prefix(1);
  return name;
}

// Brackets after a space are part of a name if they hold no index, as in "Current [mA]".
std::string take_name_with_units(std::string_view& text) {
  std::string name = take_name(text);
  const std::size_t close = text.find(']');
  if (!name.ends_with(' ') || !text.starts_with('[') || close == npos) return name;
  try {
    parse_subscripts(text.substr(0, close + 1));
  } catch (const Error&) {
    name += text.substr(0, close + 1);
    text.remove_prefix(close + 1);
  }
  return name;
}

}  // namespace

bool reads_standard_input(std::string_view text) {
  return text == "-" || text.starts_with("-[") || text.starts_with("-:");
}

bool names_a_file(std::string_view text) {
  return longest_file(text, file_ends, file_exists).has_value();
}

Subscripts parse_subscripts(std::string_view text) {
  Subscripts subscripts;
  while (!text.empty()) {
    if (text[0] != '[') throw Error(fmt::format("'{}' cannot follow an index", text));
    text = trimmed(text.substr(1));
    if (text.starts_with('\'') || text.starts_with('"')) {
      subscripts.fields.push_back(take_field(text));
    } else {
      subscripts.steps.push_back(take_step(text, subscripts.fields.size()));
    }
  }
  return subscripts;
}

Indices indices_of(const Subscripts::Step& step, std::span<const std::size_t> field_ranks,
                   const Dims& shape) {
  const auto later = field_ranks.subspan(step.fields_before);
  const std::size_t hidden = std::accumulate(later.begin(), later.end(), std::size_t{0});
  Dims visible = Dims::filled(shape.size() - hidden, 0);
  std::copy_n(shape.begin(), visible.size(), visible.begin());
  AxisMap::slicing(visible, step.indices);  // refuses in terms of the shape that the user sees
  Indices indices = step.indices;
  const auto is_ellipsis = [](const Index& i) { return std::holds_alternative<Ellipsis>(i); };
  if (std::any_of(indices.begin(), indices.end(), is_ellipsis)) {
    indices.insert(indices.end(), hidden, Slice{});
  }
  return indices;
}

bool reads_a_pipe(std::string_view text) {
  const auto is_pipe = [](const std::string& path) {
    std::error_code absent;
    return std::filesystem::is_fifo(path, absent);
  };
  return reads_standard_input(text) || longest_file(text, file_ends, is_pipe);
}

ArraySpec parse_array_spec(std::string_view text, const FileTest& exists) {
  const auto length = reads_standard_input(text) ? std::optional<std::size_t>(1)
                                                 : longest_file(text, file_ends, exists);
  if (!length) throw Error("there is no such file");
  ArraySpec spec{std::string(text.substr(0, *length)), {}, {}};
  text.remove_prefix(*length);
  if (text.starts_with(':')) {
    text.remove_prefix(1);
    if (!text.starts_with('@')) spec.name = take_name_with_units(text);
  }
  if (text.starts_with('@')) {
    text.remove_prefix(1);
    spec.attribute = take_name(text);
  }
  spec.subscripts = parse_subscripts(text);
  return spec;
}

}  // namespace ndfn::job
