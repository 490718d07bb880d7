#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "cli/terminal.hpp"

namespace ndfn::cli {
namespace {

constexpr std::chrono::milliseconds between_drawings{100};
constexpr int widest_bar = 40;
constexpr int narrowest_bar = 5;

std::string rate_text(double rate, std::string_view unit) {
  std::string_view prefix;
  for (const std::string_view larger : {"k", "M", "G"}) {
    if (rate < 999.5) break;
    rate /= 1000;
    prefix = larger;
  }
  return fmt::format("{:>5} {}/s", fmt::format("{:.3g}{}", rate, prefix), unit);
}

std::string clock_text(double seconds) {
  constexpr double longest = 1e9;
  const auto whole = static_cast<std::int64_t>(std::ceil(std::min(seconds, longest)));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

// Of ASCII, and a column short of the terminal's width, so that it never wraps.
std::string bar_line(double fraction, std::string figures) {
  const int columns = screen_size(STDERR_FILENO).columns - 1;
  const int width = std::min(columns - static_cast<int>(figures.size()) - 3, widest_bar);
  if (width < narrowest_bar) return figures.erase(std::min<std::size_t>(columns, figures.size()));
  const int filled = static_cast<int>(fraction * width);
  const bool colour = uses_colour(STDERR_FILENO);
  return fmt::format("[{}{:=>{}}{}{:{}}] {}", colour ? "\x1b[36m" : "", ">", filled + 1,
                     colour ? "\x1b[m" : "", "", std::max(width - filled - 1, 0), figures);
}

}  // namespace

void ProgressBar::update(double done, double total) {
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (done == 0) {
    start_ = now;
    next_drawing_ = std::max(next_drawing_, now + between_drawings);
  } else if (done < done_) {
    return;  // Another thread has overtaken this one.
  }
  done_ = done;
  if (done >= total) return erase_status();
  if (now < next_drawing_) return;
  next_drawing_ = now + between_drawings;
  const double rate = done / std::chrono::duration<double>(now - start_).count();
  draw_status(bar_line(done / total,
                       fmt::format("{:2}%  {}  {} left", static_cast<int>(100 * done / total),
                                   rate_text(rate, unit_), clock_text((total - done) / rate))));
}

engine::Progress element_progress() {
  return [bar = std::make_shared<ProgressBar>("elements")](std::int64_t done, std::int64_t total) {
    bar->update(static_cast<double>(done), static_cast<double>(total));
  };
}

}  // namespace ndfn::cli
