#include "cli/terminal.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <string>

namespace ndfn::cli {
namespace {

std::atomic<bool> status_is_drawn = false;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// A terminal that has gone away is no reason to fail a run.
void send(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace

bool is_pipe(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

bool is_screen(int descriptor) {
  return isatty(descriptor) != 0 && variable("TERM") != "dumb";
}

bool uses_colour(int descriptor) {
  return is_screen(descriptor) && variable("NO_COLOR").empty();
}

ScreenSize screen_size(int descriptor) {
  winsize size{};
  ioctl(descriptor, TIOCGWINSZ, &size);
  return {size.ws_col > 0 ? size.ws_col : 80, size.ws_row > 0 ? size.ws_row : 24};
}

void draw_status(std::string_view line) {
  if (const pid_t foreground = tcgetpgrp(STDERR_FILENO); foreground > 0 && foreground != getpgrp())
    return;
  status_is_drawn = true;
  send("\r" + std::string(line) + "\x1b[K");
}

void erase_status() {
  if (status_is_drawn.exchange(false)) send("\r\x1b[K");
}

}  // namespace ndfn::cli
