// The options of every command that reads arrays.
#pragma once

#include "cli/parser.hpp"
#include "job/inspect.hpp"

namespace ndfn::cli {

inline constexpr OptionHelp ignore_coords_option{"--ignore-coords", "NAMES",
                                                 "Do not compare or align these coordinates"};

inline constexpr OptionHelp part_option{"--part", "PART",
                                        "Of complex values: real, imag, abs or angle; default: abs",
                                        "real imag abs angle"};

inline constexpr OptionHelp digits_option{"--digits", "N",
                                          "Round values in text to N significant digits"};

class CommonOptions {
 public:
  void declare(Parser& parser);

  // Once they are parsed. Its settings draw a progress bar where one would be seen, unless
  // `prints_arrays` and another program reads them, which may want the terminal for itself.
  [[nodiscard]] job::Inspection apply(bool prints_arrays = false) const;

  [[nodiscard]] bool is_quiet() const { return quiet_; }
  [[nodiscard]] bool is_verbose() const { return verbose_; }
  [[nodiscard]] bool shows_progress(bool prints_arrays) const;

 private:
  std::optional<int> threads_;
  std::optional<std::int64_t> memory_;
  std::vector<std::string> selections_;
  bool raw_ = false;
  bool quiet_ = false;
  bool verbose_ = false;
};

}  // namespace ndfn::cli
