#include "job/syntax/names.hpp"

#include <filesystem>

#include "ndfn/error.hpp"

namespace ndfn::job {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string take_name(std::string_view& text) {
  std::string name;
  for (; !text.empty() && text[0] != '[' && text[0] != '@'; text.remove_prefix(1)) {
    if (text.size() > 1 && text[0] == '\\' &&
        std::string_view("@[\\").find(text[1]) != std::string_view::npos) {
      text.remove_prefix(1);
    }
    name += text[0];
  }
  if (name.empty()) throw Error("a name must follow the ':' or the '@'");
  return name;
}

std::optional<std::size_t> longest_file(std::string_view text, std::string_view followers,
                                        const FileTest& exists) {
  for (std::size_t end = text.size(); end != std::string_view::npos && end > 0;
       end = text.find_last_of(followers, end - 1)) {
    if (exists(std::string(text.substr(0, end)))) return end;
  }
  return std::nullopt;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == std::string_view::npos
             ? ""
             : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

bool file_exists(const std::string& path) {
  std::error_code error;
  // A file that we may not look at is better reported by the attempt to open it.
  return std::filesystem::exists(path, error) || error == std::errc::permission_denied;
}

}  // namespace ndfn::job
