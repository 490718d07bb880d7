// The threads of a step: a kernel's own source, through the one-lane type.
#pragma once

#include <cmath>
#include <vector>

#include "device/code/launch.hpp"
#include "device/driver.hpp"
#include "math/kernel/element.hpp"

namespace ndfn::device {

NDFN_LANE double load(const Column& column, std::uint32_t i) {
  if (column.data == nullptr) return column.number;
  if (column.dtype == DType::float64) return static_cast<const double*>(column.data)[i];
  if (column.dtype == DType::float32) return static_cast<const float*>(column.data)[i];
  if (column.dtype == DType::int32) return static_cast<const std::int32_t*>(column.data)[i];
  return static_cast<const std::uint8_t*>(column.data)[i] != 0 ? 1 : 0;
}

NDFN_THREAD inline bool is_kept(const Column& mask, std::uint32_t i) {
  return std::fabs(load(mask, i)) > 0;
}

// For an element that is stored as a NaN or an infinity.
NDFN_THREAD inline void count_if_new(const Counting& counting, std::uint32_t i, double value) {
  for (std::uint32_t c = 0; c < counting.cause_count; ++c) {
    if (!std::isfinite(load(counting.causes[c], i))) return;
  }
  count_one(std::isnan(value) ? &counting.tally->new_nan : &counting.tally->new_inf);
}

// Whether the step is to compute the element. If not, it is counted as masked.
NDFN_THREAD inline bool takes(const Step& step, std::uint32_t i) {
  if (is_kept(step.mask, i)) return true;
  if (Tally* tally = step.out.counting.tally) count_one(&tally->masked);
  return false;
}

// The target may be one of the causes, so it is written last.
NDFN_THREAD inline void put(const Target& to, std::uint32_t i, double value) {
  const auto store = [&]<class T>(T element) {
    if (!std::isfinite(element) && to.counting.tally != nullptr)
      count_if_new(to.counting, i, value);
    static_cast<T*>(to.data)[i] = element;
  };
  to.is_float32 ? store(static_cast<float>(value)) : store(value);
}

NDFN_THREAD inline void decline(const Step& step, std::uint32_t i) {
  step.declined[count_one(step.declined_count)] = i;
}

template <class Evaluator, math::Grade G, std::size_t... A>
struct RegionsThread {
  Evaluator kernel;
  Step step;
  bool is_f32 = false;

  NDFN_THREAD void operator()(std::uint32_t i) const {
    if (!takes(step, i)) return;
    const auto outcome = kernel.template evaluate<G>(is_f32, load(step.arguments[A], i)...);
    if (!any(outcome.accepted)) return decline(step, i);
    put(step.out, i, outcome.value.value);
  }
};

template <class Evaluator, std::size_t... A>
struct ComplexThread {
  Evaluator kernel;
  Step step;

  NDFN_THREAD void operator()(std::uint32_t i) const {
    if (!takes(step, i)) return;
    const auto outcome = kernel.evaluate(load(step.arguments[A], i)...);
    if (!any(outcome.accepted)) return decline(step, i);
    put(step.out, i, outcome.value.re.value);
    step.out.imaginary[i] = outcome.value.im.value;
  }
};

template <class Operation, std::size_t... A>
struct TotalThread {
  Step step;

  NDFN_THREAD void operator()(std::uint32_t i) const {
    if (takes(step, i))
      put(step.out, i, Operation::evaluate(math::OneLane(load(step.arguments[A], i))...).value);
  }
};

// The selected device's copy of a kernel's table, which is made once and kept.
const void* resident_table(const Queue& queue, math::Table table);

template <class K, std::size_t Arity, class... Regions, std::size_t... A>
StepLauncher launcher_of(math::Kernel<Arity, Regions...> /*kernel*/,
                         std::index_sequence<A...> /*arguments*/) {
  return [](const Queue& queue, std::uint32_t count, math::Grade grade, const Step& step) {
    using Evaluator = math::ElementEvaluator<K, Regions...>;
    const Evaluator kernel([&](math::Table table) { return resident_table(queue, table); });
    if (grade != math::Grade::full) {
      return launch(queue, count,
                    RegionsThread<Evaluator, math::Grade::single, A...>{kernel, step,
                                                                        grade == math::Grade::f32});
    }
    launch(queue, count, RegionsThread<Evaluator, math::Grade::full, A...>{kernel, step});
  };
}

template <class K, std::size_t Arity, class... Regions, std::size_t... A>
StepLauncher launcher_of(math::ComplexKernel<Arity, Regions...> /*kernel*/,
                         std::index_sequence<A...> /*arguments*/) {
  return [](const Queue& queue, std::uint32_t count, math::Grade /*grade*/, const Step& step) {
    using Evaluator = math::ComplexElementEvaluator<K, Regions...>;
    const Evaluator kernel([&](math::Table table) { return resident_table(queue, table); });
    launch(queue, count, ComplexThread<Evaluator, A...>{kernel, step});
  };
}

template <class K, std::size_t Arity, class Operation, std::size_t... A>
StepLauncher launcher_of(math::TotalKernel<Arity, Operation> /*kernel*/,
                         std::index_sequence<A...> /*arguments*/) {
  return [](const Queue& queue, std::uint32_t count, math::Grade /*grade*/, const Step& step) {
    launch(queue, count, TotalThread<Operation, A...>{step});
  };
}

// Stretches have a launcher of their own, and no function has this kernel.
template <class K, class... Operations>
StepLauncher launcher_of(math::StretchKernel<Operations...> /*kernel*/,
                         std::index_sequence<> /*arguments*/) {
  return nullptr;
}

// A function's entry names its kernel by the loops for the CPU.
struct KernelEntry {
  math::KernelByIsa loops;
  StepLauncher launcher;
};

template <class... K>
void add_entries(math::KernelList<K...> list, std::vector<KernelEntry>& entries) {
  (entries.push_back(
       {list.template of<K>(), launcher_of<K>(K{}, std::make_index_sequence<K::arity>{})}),
   ...);
}

}  // namespace ndfn::device
