// The library's arguments as operands and sinks.
#pragma once

#include "engine/task.hpp"
#include "job/operands/operand.hpp"
#include "ndfn/arguments.hpp"

namespace ndfn::api {

using detail::AnyView;

// An operand on a device must not be read.
job::Operand operand_of(const std::string& name, const AnyView& view);
job::Operand operand_of(const std::string& name, const Input& input);

// A copy of all the bytes that a view on a device spans, in memory that `allocate` gives on `to`.
AnyView copied(const AnyView& view, Device to,
               const std::function<std::byte*(std::size_t)>& allocate);

// One on a device is downloaded.
SourcePtr host_source(const Input& input);
SourcePtr host_source(const AnyView& view);

// A view that is written on the host. For one on a device, that is a copy.
class HostCopy {
 public:
  explicit HostCopy(const AnyView& original);

  [[nodiscard]] const AnyView& view() const { return here_; }
  void write_back() const;

 private:
  AnyView original_;
  Buffer buffer_;
  AnyView here_;
};

// Whether the two may share memory.
bool overlap(const AnyView& a, const AnyView& b);

// Whether each position is the same element in both.
bool coincide(const AnyView& a, const AnyView& b);

// Throws if it is broadcast, so that threads would race for its elements.
void require_distinct_elements(const AnyView& view);

// 0 threads are OpenMP's count.
engine::Settings settings_for(int threads);

}  // namespace ndfn::api
