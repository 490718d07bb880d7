// The library's arguments as operands and sinks.
#pragma once

#include "engine/task.hpp"
#include "job/operand.hpp"
#include "ndfn/arguments.hpp"

namespace ndfn::api {

using detail::AnyView;

job::Operand operand_of(const std::string& name, const AnyView& view);
job::Operand operand_of(const std::string& name, const Input& input);

// Whether the two may share memory.
bool overlap(const AnyView& a, const AnyView& b);

// Whether each position is the same element in both.
bool coincide(const AnyView& a, const AnyView& b);

// Throws if it is broadcast, so that threads would race for its elements.
void require_distinct_elements(const AnyView& view);

// 0 threads are OpenMP's count.
engine::Settings settings_for(int threads);

}  // namespace ndfn::api
