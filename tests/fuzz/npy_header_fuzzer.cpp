// Any bytes either fail with an Error, or give a header whose fields all lie within its records.
#include <cstdlib>

#include "io/npy/header.hpp"
#include "ndfn/error.hpp"

namespace {

using namespace ndfn;
using namespace ndfn::io;
using namespace ndfn::io::npy;

class TextStream final : public Stream {
 public:
  explicit TextStream(std::string_view text) : text_(text) {}

  void read(std::span<std::byte> /*bytes*/) override { std::abort(); }  // a header is all text

  std::string read_text(std::size_t count) override {
    std::string taken(text_.substr(0, count));
    text_.remove_prefix(taken.size());
    return taken;
  }

 private:
  std::string_view text_;
};

void check_fields(const ElementType& whole, const ElementType& type,
                  std::vector<std::string>& path) {
  for (const Field& field : type.fields) {
    path.push_back(field.name);
    check_fields(whole, field.type, path);
    path.pop_back();
  }
  if (!type.number) return;
  const Selection selection = select_field(whole, path);
  if (element_count(selection.shape) == 0) return;
  std::int64_t end = selection.offset + static_cast<std::int64_t>(selection.number.size());
  for (std::size_t axis = 0; axis < selection.shape.size(); ++axis) {
    end += (selection.shape[axis] - 1) * selection.strides[axis];
  }
  if (selection.offset < 0 || end > static_cast<std::int64_t>(whole.size())) std::abort();
}

// What ndfn writes for the same array means the same.
void check_rewritten(const Header& header) {
  if (!header.type.number) return;
  const DType dtype = header.type.number->dtype;
  const std::string text = format_header({dtype, header.shape, header.order});
  TextStream stream(text);
  try {
    const Header again = read_header(stream);
    if (again.shape != header.shape || again.order != header.order ||
        again.type.name != name_of(dtype)) {
      std::abort();
    }
  } catch (const Error&) {
    std::abort();
  }
}

}  // namespace

// The bytes are a whole file if they start as one, and otherwise the header's dict.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    TextStream stream(text);
    const Header header = text.starts_with(magic[0]) ? read_header(stream) : parse_header(text);
    check_rewritten(header);
    std::vector<std::string> path;
    check_fields(header.type, header.type, path);
    if (header.describe().shape.size() < header.shape.size()) std::abort();
  } catch (const Error& error) {
    if (error.message().empty()) std::abort();
  }
  return 0;
}
