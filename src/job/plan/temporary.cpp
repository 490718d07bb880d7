#include "job/plan/temporary.hpp"

#include <fmt/core.h>

#include "engine/scan.hpp"
#include "io/records/raw_sink.hpp"
#include "ndfn/error.hpp"
#include "tensor/copy.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

namespace ndfn::job {

TemporaryPtr Temporary::in_memory(const io::RawArray& array) {
  return std::make_shared<Temporary>(array, true);
}

TemporaryPtr Temporary::anywhere(const io::RawArray& array) {
  return std::make_shared<Temporary>(array, array.bytes() <= small_temporary_bytes);
}

// The writer has the order of the sink that it will pass its tiles to.
Temporary::Temporary(const io::RawArray& array, bool is_in_memory)
    : Source({.dtype = array.dtype,
              .layout = Layout::contiguous(array.shape, array.order),
              .chunks = {},
              .in_memory = is_in_memory}),
      array_(array),
      writer_(storage(),
              is_in_memory ? order_of(storage().layout).value_or(Order::c) : array.order) {}

std::string Temporary::description() const {
  return fmt::format("{} ({} bytes)", storage().in_memory ? "memory" : "a temporary file",
                     array_.bytes());
}

void Temporary::create() {
  if (storage().in_memory) {
    const auto buffer = std::make_shared<Buffer>();
    std::byte* elements = buffer->reserve(static_cast<std::size_t>(array_.bytes()));
    writer_.sink = memory_sink(dtype(), elements, storage().layout);
    source_ = memory_source(dtype(), elements, storage().layout, buffer);
    return;
  }
  with_context("its temporary copy", [&] {
    const io::FilePtr file = io::File::temporary();
    writer_.sink = std::make_unique<io::RawSink>(file, 0, array_);
    source_ = io::raw_source(file, 0, array_);
  });
}

void Temporary::copy(const Source& from, const engine::Settings& settings) {
  create();
  engine::copy(from, writer_, settings);
}

void Temporary::load(const Source& from) {
  source_ = load_source(from);
}

}  // namespace ndfn::job
