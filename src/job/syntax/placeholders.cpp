#include "job/syntax/placeholders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/options.hpp"
#include "formula/syntax/lexer.hpp"
#include "formula/syntax/number.hpp"
#include "io/listing.hpp"
#include "job/operands/generated.hpp"
#include "job/syntax/destination.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

enum class Role { operand, output, text };

// A replacement is never searched again, and never reads as more than a name.
std::string expanded(std::string_view pattern, const std::string& file, Role role) {
  const bool looks_like_other =
      formula::is_number(file) || is_generated(file) || reads_standard_input(file);
  // A shell completes the name of a Zarr store with a slash.
  const std::filesystem::path path(
      file.substr(0, std::max<std::size_t>(file.find_last_not_of('/') + 1, 1)));
  const std::array<std::pair<std::string_view, std::string>, 3> parts{{
      {"{}", looks_like_other && role != Role::text ? "./" + file : file},
      {"{stem}", path.stem()},
      {"{dir}", path.has_parent_path() ? path.parent_path() : "."},
  }};
  std::string text;
  bool names_array = false;
  while (!pattern.empty()) {
    const auto* part = std::find_if(parts.begin(), parts.end(), [&](const auto& candidate) {
      return pattern.starts_with(candidate.first);
    });
    if (part == parts.end()) {
      // The colon of a declaration such as t:time=OPERAND comes before the operand.
      const bool declares =
          role == Role::operand && pattern[0] == ':' && formula::is_name(text) &&
          Declaration::parse(text + std::string(pattern.substr(0, pattern.find('=')))) &&
          pattern.find('=') != std::string_view::npos;
      names_array = names_array || (pattern[0] == ':' && role != Role::text && !declares);
      text += pattern[0];
      pattern.remove_prefix(1);
      continue;
    }
    const std::string& name = part->second;
    if (role == Role::output && !names_array && ends_a_path(name))
      throw Error("'" + name + "' cannot be part of an output's path, which would end at its ':'");
    const bool looks_like_step =
        role == Role::output && text.empty() && name.find('=') < name.find('/');
    text += names_array ? io::escaped(name, "@[\\") : looks_like_step ? "./" + name : name;
    pattern.remove_prefix(part->first.size());
  }
  return text;
}

// Calls `visit` with each text that may hold placeholders, and its role.
template <class AnyRequest, class Visit>
void for_each_text(AnyRequest& request, Visit visit) {
  for (auto& text : request.operands) visit(text, Role::operand);
  for (auto* text : {&request.where, &request.fill, &request.upstream, &request.from}) {
    if (*text) visit(**text, Role::operand);
  }
  for (auto& text : request.outputs) visit(text, Role::output);
  for (auto& text : request.storage.attributes) visit(text, Role::text);
  for (auto& text : request.selections) visit(text, Role::text);
}

}  // namespace

void require_placeholders(const Request& pattern) {
  constexpr std::array<std::string_view, 4> unknown{"{.}", "{/}", "{/.}", "{name}"};
  bool has_any = false;
  for_each_text(pattern, [&](const std::string& text, Role role) {
    has_any = has_any || (role == Role::operand && expanded(text, "", role) != text);
    for (const std::string_view other : unknown) {
      if (text.find(other) != std::string::npos) {
        throw Error(
            fmt::format("{}: {} knows only {{}}, {{stem}} and {{dir}}", text, Option::each));
      }
    }
  });
  if (!has_any) {
    throw Error(
        fmt::format("{0} needs {{}}, {{stem}} or {{dir}} in an operand, to stand for the file; "
                    "operands come before {0}",
                    Option::each));
  }
}

void refuse_placeholders(const Request& request) {
  for_each_text(request, [](const std::string& text, Role role) {
    if (role != Role::text && expanded(text, "", role) != text && !names_a_file(text)) {
      throw Error(
          fmt::format("{}: {{}}, {{stem}} and {{dir}} need {} FILE...", text, Option::each));
    }
  });
}

Request request_for(const Request& pattern, const std::string& file) {
  Request request = pattern;
  for_each_text(request, [&](std::string& text, Role role) { text = expanded(text, file, role); });
  return request;
}

}  // namespace ndfn::job
