// Everything that the program prints, other than array values.
#pragma once

#include <string>
#include <string_view>

#include "base/utf8.hpp"
#include "job/log.hpp"

namespace ndfn::cli {

// To standard output, or standard error. Throws if the text cannot be written.
void print(std::string_view text);
void print_aside(std::string_view text);

// From then on, nothing is printed or logged.
void silence_console();

enum class Verbosity { quiet, normal, verbose };

job::Log make_log(Verbosity verbosity);
void log_warning(const std::string& text);
// The excerpt is an Error's.
void log_error(std::string_view message, std::string_view excerpt = {});

}  // namespace ndfn::cli
