// What the spellings of operands and outputs have in common.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ndfn::job {

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

// Takes a name from the front of `text`, up to any attribute or index.
std::string take_name(std::string_view& text);

using FileTest = std::function<bool(const std::string& path)>;

bool file_exists(const std::string& path);

// The length of the longest prefix that is a file and is followed by one of `followers` or the end.
std::optional<std::size_t> longest_file(std::string_view text, std::string_view followers,
                                        const FileTest& exists);

}  // namespace ndfn::job
