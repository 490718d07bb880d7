// The library's calls on arrays in a device's memory.
#pragma once

#include <deque>
#include <variant>

#include "api/views.hpp"
#include "device/resources.hpp"
#include "job/computation.hpp"

namespace ndfn::api {

// Arrays that last as long as one call.
class DeviceScratch {
 public:
  AnyView zeros(Device device, const Dims& shape, DType dtype = DType::float64);
  AnyView copy_of(const AnyView& view);

 private:
  std::deque<device::Memory> memory_;
};

// `inputs` are the computation's operands, of which `mask` may be one.
engine::Counts run_on_device(const job::Computation& computation,
                             std::span<const std::variant<double, AnyView>> inputs,
                             std::optional<std::size_t> mask, const AnyView& output, int threads);

// The real (0) or imaginary (1) parts of a complex view. A real one is its own only part.
AnyView part_of(AnyView view, std::size_t part);

// Of float64 terms, into a shape that broadcasts to theirs. Where that takes sums, the
// host makes them, in the way that does not depend on order.
AnyView summed(const AnyView& terms, const Dims& shape, DeviceScratch& scratch,
               const engine::Settings& settings);

// The two have one shape.
void add_on_device(const AnyView& terms, const AnyView& to);

}  // namespace ndfn::api
