#include "cli/file_list.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <climits>

#include "cli/process.hpp"
#include "io/os/file.hpp"
#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

std::string content_of_list(const std::string& path) {
  constexpr std::size_t largest_list = 256 << 20;
  if (path == "-" && ranks_of_process() != nullptr)
    throw Error("several ranks cannot read one pipe; save the list to a file");
  const io::FilePtr file = path == "-" ? io::File::duplicate(STDIN_FILENO) : io::File::open(path);
  const bool is_too_large = file->is_regular() && file->size() > std::int64_t{largest_list};
  std::string content;
  for (std::string more; !is_too_large && content.size() <= largest_list &&
                         !(more = file->read_text(1 << 20)).empty();)
    content += more;
  if (is_too_large || content.size() > largest_list)
    throw Error(fmt::format("it is over the limit of {} MiB", largest_list >> 20));
  return content;
}

// Names that NULs separate are taken as they are. Lines may come from any editor.
std::vector<std::string> names_in_list(std::string_view content) {
  if (content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff"))
    throw Error("it is UTF-16 text; save the list as UTF-8");
  if (content.starts_with("\xef\xbb\xbf")) content.remove_prefix(3);
  const auto has = [&](char c) { return content.find(c) != std::string_view::npos; };
  const char separator = has('\0') ? '\0' : has('\n') ? '\n' : '\r';
  std::vector<std::string> names;
  for (std::string_view name : job::split(content, separator)) {
    if (name.size() > PATH_MAX)
      throw Error(fmt::format("a name in it is over the limit of {} bytes", PATH_MAX));
    if (separator != '\0' && name.ends_with('\r')) name.remove_suffix(1);
    if (separator != '\0' && name != job::trimmed(name) && !job::file_exists(std::string(name)))
      name = job::trimmed(name);
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

}  // namespace

void FileListOptions::declare(Parser& parser) {
  parser.repeated_option({"--each", "FILE...", "Run for each file, replacing {}, {stem} and {dir}"},
                         files_);
  parser.option({"--each-from", "LIST", "The same for the names in a file, or in -"}, list_);
  parser.flag("--keep-going", keeps_going_, "With --each: go on after a file has failed");
}

std::optional<std::vector<std::string>> FileListOptions::files() const {
  if (files_.empty() && !list_) {
    if (keeps_going_) throw Error("--keep-going needs --each FILE...");
    return std::nullopt;
  }
  if (!list_) return files_;
  if (!files_.empty()) throw Error("give either --each or --each-from");
  return with_context("--each-from " + *list_,
                      [&] { return names_in_list(content_of_list(*list_)); });
}

}  // namespace ndfn::cli
