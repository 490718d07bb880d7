#include "plot/picture/picture_file.hpp"

#include <strings.h>

#include "io/output_file.hpp"
#include "job/syntax/names.hpp"
#include "ndfn/error.hpp"

namespace ndfn::plot {
namespace {

bool names_svg(const std::filesystem::path& path) {
  const auto ends_in = [&](const char* ending) {
    return strcasecmp(path.extension().c_str(), ending) == 0;
  };
  if (!ends_in(".svg") && !ends_in(".png")) throw Error("a picture's name ends in .svg or .png");
  return ends_in(".svg");
}

bool replaces(const std::string& path, bool overwrite) {
  io::require_no_arrays_at(path, {.overwrite = overwrite});
  return overwrite && job::file_exists(path);
}

}  // namespace

PictureFile::PictureFile(const std::string& path, bool overwrite)
    : is_svg_(names_svg(path)), file_(path, {.replace = replaces(path, overwrite)}) {}

void PictureFile::publish(const Figure& figure) {
  file_.file()->write(io::bytes_of(is_svg_ ? svg_of(figure) : png_of(rasterized(figure))));
  file_.prepare();
  file_.publish();
}

}  // namespace ndfn::plot
