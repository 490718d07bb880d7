// The table of formats, the recognition of files, and the spelling of outputs.
#include <filesystem>
#include <fstream>
#include <set>

#include "catch.hpp"
#include "io/format_names.hpp"
#include "io/input.hpp"
#include "io/output_file.hpp"
#include "job/result.hpp"
#include "job/syntax/destination.hpp"
#include "ndfn/error.hpp"

using namespace ndfn;
using namespace ndfn::io;
using namespace std::string_literals;

namespace {

const std::string hdf5_signature = "\x89HDF\r\n\x1a\n";

class ScratchFolder {
 public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "ndfn-XXXXXX") {
    REQUIRE(mkdtemp(path_.data()) != nullptr);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] std::string file(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ + "/" + name, std::ios::binary) << bytes;
    return path_ + "/" + name;
  }

 private:
  std::string path_;
};

// The format's name, or else the refusal.
std::string verdict_on(const std::string& bytes) {
  const ScratchFolder folder;
  const Identity identity = identify(InputFile::at(folder.file("x", bytes)));
  return identity.format != nullptr ? std::string(identity.format->name) : identity.refusal;
}

}  // namespace

TEST_CASE("each row has the functions that its capabilities need") {
  std::set<std::string_view> names;
  std::set<std::string_view> endings;
  int for_pipes = 0;
  for (const Format& format : formats()) {
    INFO(format.name);
    const bool is_written = format.create != nullptr;
    CHECK(names.insert(format.name).second);
    CHECK(find_format(format.name) == &format);
    CHECK(format.recognises != nullptr);
    CHECK(format.refusal.empty() == (format.open != nullptr));
    CHECK(format.refusal.empty() == (format.list != nullptr));
    CHECK(format.has(Capability::metadata) == (format.open_attribute != nullptr));
    CHECK(is_written == !format.extensions.empty());
    CHECK((is_written && format.has(Capability::names)) == (format.stored_name != nullptr));
    CHECK((is_written || (format.codecs.empty() && !format.has(Capability::any_ending))));
    for (const Extension& extension : format.extensions)
      CHECK(endings.insert(extension.ending).second);
    if (format.has(Capability::pipes)) ++for_pipes;
  }
  CHECK(for_pipes == 1);
}

TEST_CASE("each format that is written reads back what it was given") {
  const std::vector<double> values{1.5, -2, 1e300};
  const ScratchFolder folder;
  for (const Format& format : formats()) {
    for (const Extension& extension : format.extensions) {
      INFO(extension.ending);
      Destination destination =
          job::parse_destination(folder.path() + "/x" + std::string(extension.ending));
      {
        Outputs outputs({&destination, 1}, {});
        const Result result = job::result_at(destination, {DType::float64, {3}});
        outputs.create({&result, 1})[0]->write(Box::whole({3}),
                                               reinterpret_cast<const std::byte*>(values.data()));
        outputs.finish();
        outputs.prepare();
        outputs.publish();
      }
      CHECK(identify(InputFile::at(destination.path)).format == &format);
      const std::vector<ArrayInfo> listed = list_arrays(destination.path);
      REQUIRE(listed.size() == 1);
      CHECK(listed[0].name == destination.name);
      const SourcePtr source = open_array(destination.path, destination.name).source;
      REQUIRE(to_string(source->shape()) == "(3,)");
      Buffer buffer;
      const auto* read =
          reinterpret_cast<const double*>(source->read(Box::whole({3}), buffer).data);
      CHECK(std::vector(read, read + 3) == values);
    }
  }
}

TEST_CASE("a file is known by its signature") {
  CHECK(verdict_on("\x93NUMPY\1\0"s) == "NPY");
  CHECK(verdict_on("\x93NU") == "NPY");
  CHECK(verdict_on("PK\3\4....") == "NPZ");
  CHECK(verdict_on("PK\5\6....") == "NPZ");
  CHECK(verdict_on("CDF\1") == "netCDF-3");
  CHECK(verdict_on("\x0e\x03\x13\x01") == "HDF4");
  CHECK(verdict_on("MATLAB 5.0") == "MATLAB 5");
  CHECK(verdict_on("\x1f\x8b\x08") == "gzip");
  CHECK(verdict_on(hdf5_signature) == "HDF5");
  CHECK(verdict_on(std::string(2048, ' ') + hdf5_signature) == "HDF5");
  CHECK(verdict_on("CDF\2" + std::string(508, ' ') + hdf5_signature) == "netCDF-3");
  CHECK(verdict_on(std::string(600, '\0') + hdf5_signature) ==
        "it is " + none_that_is_read() + " file");
  CHECK(verdict_on("GRIB\0\0\0\2"s) == "GRIB");
  CHECK(verdict_on("SIMPLE  =    T") == "FITS");
  CHECK(verdict_on("MM\0*...."s) == "TIFF");
  CHECK(verdict_on("CDF,PDF\n1,2\n") == "text table");
  CHECK(verdict_on("GRIB,SIMPLE\n1,2\n") == "text table");
  CHECK(verdict_on("") == "the file is empty");
  CHECK(identify(InputFile::at(ScratchFolder().path())).refusal ==
        "this is a directory, not a file or a Zarr store");
}

TEST_CASE("messages list the formats that have a capability") {
  const std::string with_fields = FormatNames::read_with(Capability::fields).any();
  const std::string with_f_order = FormatNames::written_with(Capability::f_order).all();
  const std::string compressed = FormatNames::compressed().any();
  for (const Format& format : formats()) {
    INFO(format.name);
    const auto is_in = [&](const std::string& text) {
      return text.find(format.name) != std::string::npos;
    };
    CHECK(is_in(with_fields) == format.has(Capability::fields));
    CHECK(is_in(with_f_order) == (format.create != nullptr && format.has(Capability::f_order)));
    CHECK(is_in(compressed) == !format.codecs.empty());
    CHECK(is_in(none_that_is_read()) == format.refusal.empty());
  }
  CHECK(any_codec_of(*find_format("HDF5")) == "gzip or zstd");
}

TEST_CASE("an output's ending gives its format, model and name") {
  const auto name_in = [](std::string_view text) { return job::parse_destination(text).name; };
  CHECK(name_in("absent.npy") == std::nullopt);
  CHECK(name_in("absent.npz") == "result");
  CHECK(name_in("absent.npz:/a.npy") == "a");
  CHECK(name_in("absent.H5") == "/result");
  CHECK(name_in("absent.h5:g//./y.npz:z") == "/g/y.npz:z");
  CHECK(name_in("absent.h5://g/y") == "/g/y");
  for (const char* wrong :
       {"absent", "absent.npy:a", "absent.npz:/", "absent.h5:/g/", "absent.h5:."})
    CHECK_THROWS_AS(name_in(wrong), Error);
  CHECK(job::parse_destination("absent.nc4").model == Model::netcdf);
  CHECK(job::parse_destination("absent.hdf5").model == Model::plain);
  const Destination pipe = job::parse_destination("-");
  CHECK((pipe.format == &pipe_format() && !pipe.is_file() && !pipe.is_printed()));
}

TEST_CASE("an existing file's content outweighs its ending only where the format says so") {
  const ScratchFolder folder;
  CHECK(job::parse_destination(folder.file("a.npy", hdf5_signature)).format->name == "HDF5");
  CHECK(job::parse_destination(folder.file("b.h5", "PK\5\6")).format->name == "HDF5");
}

TEST_CASE("a file of another format is never replaced") {
  const ScratchFolder folder;
  const OutputOptions overwrite{.overwrite = true};
  const Format& npy = *find_format("NPY");
  const Format& npz = *find_format("NPZ");
  const std::string archive = folder.file("archive", "PK\5\6");
  const std::string notes = folder.file("notes", "some words");
  CHECK(exists_as(archive, npz, {}));
  CHECK_THROWS_AS(exists_as(archive, npy, overwrite), Error);
  CHECK_THROWS_AS(exists_as(folder.file("refused", "CDF\1"), npy, overwrite), Error);
  CHECK_THROWS_AS(exists_as(folder.path(), npy, overwrite), Error);
  CHECK_FALSE(exists_as(notes, npy, overwrite));
  CHECK_THROWS_AS(exists_as(notes, npy, {}), Error);
  CHECK_THROWS_AS(exists_as(notes, npz, overwrite), Error);
  CHECK_FALSE(exists_as(folder.file("empty", ""), npz, overwrite));
  CHECK_NOTHROW(require_no_arrays_at(notes, overwrite));
  CHECK_THROWS_AS(require_no_arrays_at(folder.file("array", "\x93NUMPY"), overwrite), Error);
}
