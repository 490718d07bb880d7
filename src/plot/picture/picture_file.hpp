// An SVG or PNG file, which appears whole or not at all.
#pragma once

#include "io/publish/new_file.hpp"
#include "plot/picture/figure.hpp"

namespace ndfn::plot {

class PictureFile {
 public:
  // The path's ending tells the format. Throws if the file may not be written: one that holds
  // arrays is never replaced.
  PictureFile(const std::string& path, bool overwrite);

  void publish(const Figure& figure);

 private:
  bool is_svg_;
  io::NewFile file_;
};

}  // namespace ndfn::plot
