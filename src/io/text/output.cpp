// Results as a table. They are computed into a temporary file, since they may come from several
// passes, and their text is then made on all threads.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/listing.hpp"
#include "io/print/columns.hpp"
#include "io/records/raw_sink.hpp"
#include "io/text/format.hpp"
#include "io/text/in_order.hpp"
#include "io/text/table.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::text {
namespace {

constexpr std::int64_t cells_at_a_time = 16 << 10;

// A spreadsheet would run a cell that begins with one of those signs.
std::string header_cell(std::string name, char delimiter) {
  if (name.find_first_of("=+-@\t\r") == 0) name.insert(0, "'");
  if (name.find_first_of(std::string{delimiter} + "\",;\t\r\n#") == std::string::npos &&
      !name.starts_with(' ') && !name.ends_with(' '))
    return name;
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

class TableOutput final : public OutputFile {
 public:
  TableOutput(std::span<const Destination> destinations, const OutputOptions& options)
      : path_(destinations[0].path), options_(options) {
    const Format& format = *destinations[0].format;
    const std::string_view ending = format.extension_of(path_)->ending;
    is_gzipped_ = ending.ends_with(".gz");
    style_ = {ending.starts_with(".csv")   ? ','
              : ending.starts_with(".tsv") ? '\t'
                                           : ' ',
              options.digits};
    if (!exists_as(path_, format, options)) return;
    require_overwrite(options);
    is_there_ = true;
  }

  void check(std::span<const Result> results) const override {
    Dims longest;
    for (const Result& result : results) {
      const Dims& shape = result.array.shape;
      if (is_complex(result.array.dtype))
        throw Error("a table holds no complex values; store real() and imag() as two columns");
      if (shape.size() > (results.size() == 1 ? 2 : 1) ||
          (!shape.empty() && !longest.empty() && shape != longest)) {
        throw Error(fmt::format(
            "'{}' is {}, and a table holds one matrix, or else numbers and columns of one length",
            result.destination.name.value(), to_string(shape)));
      }
      if (!shape.empty()) longest = shape;
    }
    if (is_there_) require_no_other_columns(results);
  }

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    file_.emplace(path_, options_.for_new_file(options_.overwrite));
    const FilePtr numbers = File::temporary();
    std::vector<std::unique_ptr<Sink>> sinks;
    std::int64_t offset = 0;
    for (const Result& result : results) {
      RawArray array = result.array;
      sinks.push_back(std::make_unique<RawSink>(numbers, offset, array));
      if (array.shape.size() == 2) {
        row_length_ = array.shape[1];
        array.shape = {element_count(array.shape)};
      } else {
        header_.append(header_.empty() ? "" : std::string{style_.delimiter})
            .append(header_cell(result.destination.name.value(), style_.delimiter));
      }
      columns_.push_back(raw_source(numbers, offset, array));
      offset += array.bytes();
    }
    if (!header_.empty()) header_ = (style_.delimiter == ' ' ? "# " : "") + header_ + "\n";
    return sinks;
  }

  void prepare() override {
    struct Piece {
      std::int64_t first = 0;
      std::string text;
    };
    const std::int64_t length = column_length(columns_);
    const std::int64_t step = std::max<std::int64_t>(cells_at_a_time / std::ssize(columns_), 1);
    std::int64_t next = 0;
    const auto take = [&](Piece& piece) {
      piece.first = std::exchange(next, next + step);
      return piece.first == 0 || piece.first < length;
    };
    const auto work = [&](Piece& piece) {
      piece.text = piece.first == 0 ? header_ : "";
      append_lines(piece.text, columns_, piece.first, std::min(step, length - piece.first), style_,
                   row_length_);
      if (!is_gzipped_) return;
      const Stage gzip{Codec::gzip_file, 3};
      const std::span<const std::byte> member = encode({&gzip, 1}, bytes_of(piece.text));
      piece.text.assign(reinterpret_cast<const char*>(member.data()), member.size());
    };
    NewFile& file = file_.value();
    std::int64_t size = 0;
    in_order<Piece>(length > step ? options_.threads : 1, take, work, [&](const Piece& piece) {
      file.file()->write_at(std::exchange(size, size + std::ssize(piece.text)),
                            bytes_of(piece.text));
    });
    file.prepare();
  }

  void publish() override { file_.value().publish(); }

 private:
  // Results are added to other files that have names, so a user may well expect that of a table.
  void require_no_other_columns(std::span<const Result> results) const {
    const InputFile input = InputFile::at(path_);
    if (input.start.empty()) return;
    const Outline old = with_context("it would be replaced whole, and its columns cannot be told",
                                     [&] { return Table(input, std::nullopt).outline(); });
    std::vector<std::string> others;
    for (const std::string& name : old.names) {
      const auto is_it = [&](const Result& one) {
        return one.destination.name == name || "'" + one.destination.name.value() == name;
      };
      if (std::ranges::none_of(results, is_it))
        others.push_back(name.empty() ? "one without a name" : name);
    }
    const bool is_like_for_like =
        std::ranges::count(old.is_numeric, false) == 0 &&
        (results[0].array.shape.size() == 2 || results.size() >= old.width);
    if (old.names.empty() ? is_like_for_like : others.empty()) return;
    throw Error("a table is replaced whole, which would lose its columns" +
                (others.empty() ? "" : " " + listing(others)) +
                "; write to another file, or remove this one");
  }

  std::string path_;
  OutputOptions options_;
  LineStyle style_;
  bool is_gzipped_ = false;
  bool is_there_ = false;
  std::string header_;
  std::vector<SourcePtr> columns_;
  std::int64_t row_length_ = 1;  // of a matrix, which is one long column
  std::optional<NewFile> file_;
};

}  // namespace

OutputFilePtr create(std::span<const Destination> destinations, const OutputOptions& options) {
  return std::make_unique<TableOutput>(destinations, options);
}

std::string stored_name(std::string typed) {
  return typed;
}

}  // namespace ndfn::io::text
