// What a standard stream leads to, and the status line of a terminal.
#pragma once

#include <string_view>

namespace ndfn::cli {

bool is_pipe(int descriptor);

// A terminal that takes escape codes.
bool is_screen(int descriptor);

// A screen, unless NO_COLOR is set.
bool uses_colour(int descriptor);

struct ScreenSize {
  int columns;
  int rows;
};

// 80 by 24 where there is no terminal to ask.
ScreenSize screen_size(int descriptor);

// A line on standard error that the next one replaces. A job in the background draws none.
void draw_status(std::string_view line);
// Safe in a signal handler.
void erase_status();

}  // namespace ndfn::cli
