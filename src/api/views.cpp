#include "api/views.hpp"

#include "device/resources.hpp"
#include "engine/defaults.hpp"
#include "engine/scan.hpp"
#include "tensor/sinks.hpp"
#include "tensor/sources.hpp"

namespace ndfn::api {
namespace {

// From the first byte to past the last.
std::pair<std::intptr_t, std::intptr_t> extent_of(const AnyView& view) {
  std::int64_t low = view.layout.offset;
  std::int64_t high = low + 1;
  for (std::size_t axis = 0; axis < view.layout.shape.size(); ++axis) {
    const std::int64_t reach = (view.layout.shape[axis] - 1) * view.layout.strides[axis];
    (reach < 0 ? low : high) += reach;
  }
  const auto base = reinterpret_cast<std::intptr_t>(view.base);
  const auto size = static_cast<std::int64_t>(size_of(view.dtype));
  return {base + low * size, base + high * size};
}

}  // namespace

job::Operand operand_of(const std::string& name, const AnyView& view) {
  return {name, name, memory_source(view.dtype, view.base, view.layout, nullptr)};
}

job::Operand operand_of(const std::string& name, const Input& input) {
  const auto& view = input.values();
  if (const auto imaginary = input.imaginary())
    return job::Operand::of_number(name, name, std::complex(input.number(), *imaginary));
  return view ? operand_of(name, *view) : job::Operand::of_number(name, name, input.number());
}

AnyView copied(const AnyView& view, Device to,
               const std::function<std::byte*(std::size_t)>& allocate) {
  AnyView copy = view;
  copy.device = to;
  if (element_count(view.layout.shape) == 0) return copy;
  const auto [begin, end] = extent_of(view);
  const std::intptr_t skipped = begin - reinterpret_cast<std::intptr_t>(view.base);
  const auto bytes = static_cast<std::size_t>(end - begin);
  copy.base = allocate(bytes);
  copy.layout.offset -= skipped / static_cast<std::intptr_t>(size_of(view.dtype));
  device::copy_now(view.device, copy.base, view.base + skipped, bytes);
  return copy;
}

SourcePtr host_source(const AnyView& view) {
  const auto owner = std::make_shared<Buffer>();
  const auto allocate = [&](std::size_t bytes) { return owner->reserve(bytes); };
  const AnyView here = view.device.is_cpu() ? view : copied(view, Device::cpu(), allocate);
  return memory_source(here.dtype, here.base, here.layout, owner);
}

SourcePtr host_source(const Input& input) {
  const auto& view = input.values();
  return view ? host_source(*view) : operand_of("", input).source;
}

HostCopy::HostCopy(const AnyView& original)
    : original_(original),
      here_(original.device.is_cpu() ? original
                                     : copied(original, Device::cpu(), [this](auto bytes) {
                                         return buffer_.reserve(bytes);
                                       })) {}

// The bytes between its elements may be another output's, which has been written since.
void HostCopy::write_back() const {
  if (original_.device.is_cpu() || element_count(here_.layout.shape) == 0) return;
  const HostCopy latest(original_);
  engine::copy(*host_source(here_), *memory_sink(here_.dtype, latest.here_.base, here_.layout), {});
  const auto [begin, end] = extent_of(original_);
  device::copy_now(original_.device,
                   original_.base + (begin - reinterpret_cast<std::intptr_t>(original_.base)),
                   latest.here_.base, static_cast<std::size_t>(end - begin));
}

bool overlap(const AnyView& a, const AnyView& b) {
  if (element_count(a.layout.shape) == 0 || element_count(b.layout.shape) == 0) return false;
  const auto [a_begin, a_end] = extent_of(a);
  const auto [b_begin, b_end] = extent_of(b);
  return a_begin < b_end && b_begin < a_end;
}

bool coincide(const AnyView& a, const AnyView& b) {
  return a.layout.shape == b.layout.shape && a.layout.strides == b.layout.strides &&
         extent_of(a) == extent_of(b);
}

void require_distinct_elements(const AnyView& view) {
  for (std::size_t axis = 0; axis < view.layout.shape.size(); ++axis) {
    if (view.layout.shape[axis] > 1 && view.layout.strides[axis] == 0) {
      throw Error("a view that is written cannot be broadcast");
    }
  }
}

engine::Settings settings_for(int threads) {
  if (threads < 0) throw Error("the number of threads cannot be negative");
  engine::Settings settings =
      engine::default_settings(threads > 0 ? std::optional(threads) : std::nullopt);
  settings.isa = math::chosen_isa();
  return settings;
}

}  // namespace ndfn::api
