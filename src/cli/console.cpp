#include "cli/console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ansicolor_sink.h>
#include <unistd.h>

#include "cli/terminal.hpp"
#include "io/os/file.hpp"
#include "ndfn/error.hpp"

namespace ndfn::cli {
namespace {

bool is_silenced = false;

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    const auto mode =
        uses_colour(STDERR_FILENO) ? spdlog::color_mode::always : spdlog::color_mode::never;
    spdlog::logger made("ndfn", std::make_shared<spdlog::sinks::ansicolor_stderr_sink_mt>(mode));
    made.set_pattern("%n: %^%l%$: %v");
    return made;
  }();
  return instance;
}

void log_at(spdlog::level::level_enum level, const std::string& text) {
  if (is_silenced) return;
  erase_status();
  logger().log(level, text);
}

void write_text(int descriptor, std::string_view name, std::string_view text) {
  if (is_silenced) return;
  erase_status();
  with_context(name, [&] { io::File::duplicate(descriptor)->write(io::bytes_of(text)); });
}

}  // namespace

void print(std::string_view text) {
  write_text(STDOUT_FILENO, "standard output", text);
}

void print_aside(std::string_view text) {
  write_text(STDERR_FILENO, "standard error", text);
}

void silence_console() {
  is_silenced = true;
}

job::Log make_log(Verbosity verbosity) {
  logger().set_level(verbosity == Verbosity::quiet     ? spdlog::level::err
                     : verbosity == Verbosity::verbose ? spdlog::level::info
                                                       : spdlog::level::warn);
  const auto at = [](spdlog::level::level_enum level) {
    return [level](const std::string& text) {
      if (logger().should_log(level)) log_at(level, printable(text));
    };
  };
  return {at(spdlog::level::warn), at(spdlog::level::info)};
}

void log_warning(const std::string& text) {
  log_at(spdlog::level::warn, printable(text));
}

void log_error(std::string_view message, std::string_view excerpt) {
  std::string text = printable(message);
  while (!excerpt.empty()) {
    const std::size_t length = std::min(excerpt.find('\n', 1), excerpt.size());
    text += '\n' + printable(excerpt.substr(1, length - 1));
    excerpt.remove_prefix(length);
  }
  log_at(spdlog::level::err, text);
}

}  // namespace ndfn::cli
