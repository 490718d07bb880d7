// Any operand either fails with an Error, or selects only elements that its array has.
#include <cstdlib>

#include "job/operands/generated.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"
#include "tensor/sources.hpp"

namespace {

using namespace ndfn;
using namespace ndfn::job;

// Zeros, of which nothing outside the shape may be read.
class GuardedSource final : public Source {
 public:
  explicit GuardedSource(const Dims& shape)
      : Source({.layout = Layout::contiguous(shape), .chunks = {}}) {}

  TileView read(const Box& box, Buffer& /*buffer*/) const override {
    static constexpr double zero = 0;
    for (std::size_t axis = 0; axis < shape().size(); ++axis) {
      const std::int64_t last = box.start[axis] + (box.count[axis] - 1) * box.step[axis];
      if (box.start[axis] < 0 || last < box.start[axis] || last >= shape()[axis]) std::abort();
    }
    return {reinterpret_cast<const std::byte*>(&zero), Dims::filled(shape().size(), 0)};
  }
};

bool is_pretend_file(const std::string& path) {
  return path == "x.npy" || path == "a.h5" || path == "a.h5:b[0]@c";
}

// Each field is taken to have added one axis.
void read_corners(SourcePtr source, const Subscripts& subscripts) {
  const std::vector<std::size_t> field_ranks(subscripts.fields.size(), 1);
  for (const Subscripts::Step& step : subscripts.steps) {
    source = sliced_source(source, indices_of(step, field_ranks, source->shape()));
  }
  if (element_count(source->shape()) == 0) return;
  Box corners = Box::whole(source->shape());
  for (std::size_t axis = 0; axis < corners.count.size(); ++axis) {
    if (corners.count[axis] == 1) continue;
    corners.step[axis] = corners.count[axis] - 1;
    corners.count[axis] = 2;
  }
  Buffer buffer;
  source->read(corners, buffer);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    if (is_generated(text)) {
      const SourcePtr source = take_generated(text);
      const Subscripts subscripts = parse_subscripts(text);
      if (subscripts.fields.empty()) read_corners(source, subscripts);
      return 0;
    }
    const ArraySpec spec = parse_array_spec(text, is_pretend_file);
    if (!text.starts_with(spec.path)) std::abort();
    Dims shape{7, 1, std::int64_t{1} << 33};
    for (std::size_t i = 0; i < spec.subscripts.fields.size(); ++i) shape.push_back(2);
    read_corners(std::make_shared<GuardedSource>(shape), spec.subscripts);
  } catch (const Error& error) {
    if (error.message().empty()) std::abort();
  }
  return 0;
}
