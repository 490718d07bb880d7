// The threads that move elements, and the table of all launchers.
#include "device/code/launchers.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "device/code/steps.hpp"
#include "device/resources.hpp"
#include "device_families.hpp"
#include "math/families/basic/kernel_stretches.hpp"
#include "math/kernel/stretch_machine.hpp"
#include "tensor/half.hpp"
#include "tensor/with_type.hpp"

namespace ndfn::device {
namespace {

NDFN_THREAD std::int64_t offset_of(const Strided& array, std::uint32_t i) {
  std::int64_t rank = array.first + i;
  std::int64_t offset = 0;
  for (std::size_t axis = array.shape.size(); axis-- > 1; rank /= array.shape[axis])
    offset += rank % array.shape[axis] * array.strides[axis];
  return offset + rank * array.strides[0];
}

template <class T>
NDFN_THREAD double as_double(T element) {
  if constexpr (std::same_as<T, Half>) {
    return from_half(element);
  } else {
    return static_cast<double>(element);
  }
}

// Rounds as ndfn::store_as does, and returns whether the type can hold the value.
template <class T>
NDFN_THREAD bool store_one(double value, T& element) {
  if constexpr (std::same_as<T, Half>) {
    element = to_half(value);
  } else if constexpr (std::floating_point<T>) {
    element = static_cast<T>(value);
  } else if constexpr (std::same_as<T, StoredBool>) {
    if (std::isnan(value)) return false;
    element.byte = value != 0 ? 1 : 0;
  } else {
    const double whole = std::rint(value);
    if (!(whole >= static_cast<double>(std::numeric_limits<T>::min()) && whole < upper_limit<T>))
      return false;
    element = static_cast<T>(whole);
  }
  return true;
}

NDFN_THREAD void work_on(const Gather& gather, std::uint32_t i) {
  if (!is_kept(gather.mask, i)) return;
  const std::int64_t offset = offset_of(gather.from, i);
  with_type(gather.from.dtype, [&]<class T>(T /*type*/) {
    const T element = static_cast<const T*>(gather.from.origin)[offset];
    gather.out[i] = as_double(element);
    if constexpr (std::integral<T> && sizeof(T) == 8) {
      T back = 0;
      if (gather.tally != nullptr && (!store_one(gather.out[i], back) || back != element))
        count_one(&gather.tally->inexact);
    }
  });
}

NDFN_THREAD void work_on(const ToDouble& step, std::uint32_t i) {
  step.out[i] = load(step.from, i);
}

NDFN_THREAD void work_on(const ListDeclined& list, std::uint32_t i) {
  for (std::uint32_t a = 0; a < list.arity; ++a)
    list.values[list.arity * i + a] = load(list.step.arguments[a], list.step.declined[i]);
}

NDFN_THREAD void work_on(const PlaceDeclined& place, std::uint32_t i) {
  const Target& to = place.step.out;
  put(to, place.step.declined[i], place.values[2 * i]);
  if (to.imaginary != nullptr) to.imaginary[place.step.declined[i]] = place.values[2 * i + 1];
}

NDFN_THREAD void work_on(const Step& without_kernel, std::uint32_t i) {
  if (takes(without_kernel, i)) decline(without_kernel, i);
}

// A stretch may write to one of its inputs, but only after it has last read that.
struct ElementMemory {
  const StretchWork& work;
  std::uint32_t i;
  double* own;  // the values that are set aside

  [[nodiscard]] NDFN_LANE math::OneLane load(math::Place place, std::size_t /*part*/) const {
    const std::size_t inputs = work.stretch.input_count;
    return place < inputs ? device::load(work.inputs[place], i) : own[place - inputs];
  }
  [[nodiscard]] NDFN_LANE math::OneLane number(math::Place place) const {
    return work.inputs[place].number;
  }
  NDFN_LANE void set_aside(math::Place place, std::size_t /*part*/, math::OneLane value) const {
    own[place - work.stretch.input_count] = value.value;
  }
  NDFN_LANE void put_out(std::size_t output, std::size_t /*part*/, math::OneLane value) const {
    work.outputs[output][i] = value.value;
  }
};

template <class... Operations>
NDFN_THREAD void run_stretch(math::KernelList<Operations...> /*list*/, ElementMemory& memory) {
  math::StretchMachine<math::OneLane, ElementMemory, std::index_sequence<0>, Operations...>::run(
      memory.work.stretch, memory);
}

NDFN_THREAD void work_on(const StretchWork& work, std::uint32_t i) {
  if (!is_kept(work.mask, i)) return;
  double own[math::Stretch::max_values];
  ElementMemory memory{work, i, own};
  run_stretch(math::basic::CheapOperations{}, memory);
}

template <class T>
NDFN_THREAD void store_complex(const Store& store, std::uint32_t i, T* parts) {
  const auto re = static_cast<T>(load(store.from, i));
  const auto im = static_cast<T>(load(store.imaginary, i));
  const T worse = std::isinf(re) || std::isfinite(im) ? re : im;
  if (!std::isfinite(worse)) count_if_new(store.counting, i, worse);
  parts[0] = re;
  parts[1] = im;
}

// The output may be one of the causes, so it is written last.
NDFN_THREAD void work_on(const Store& store, std::uint32_t i) {
  if (!is_kept(store.mask, i)) return void(count_one(&store.counting.tally->masked));
  const double value = load(store.from, i);
  const std::int64_t offset = offset_of(store.to, i);
  if (store.to.dtype == DType::complex64)
    return store_complex(store, i, static_cast<float*>(store.to.origin) + 2 * offset);
  if (store.to.dtype == DType::complex128)
    return store_complex(store, i, static_cast<double*>(store.to.origin) + 2 * offset);
  with_type(store.to.dtype, [&]<class T>(T element) {
    if (!store_one(value, element)) return void(count_one(&store.counting.tally->misfits));
    if (!std::isfinite(as_double(element))) count_if_new(store.counting, i, value);
    static_cast<T*>(store.to.origin)[offset] = element;
  });
}

template <class Work>
struct WorkThread {
  Work work;

  NDFN_THREAD void operator()(std::uint32_t i) const { work_on(work, i); }
};

template <class Work>
void launch_work(const Queue& queue, std::uint32_t count, const Work& work) {
  launch(queue, count, WorkThread<Work>{work});
}

StepLauncher step_of(const math::Function& function) {
  static const std::vector<KernelEntry> entries = entries_of_all_families();
  const auto entry = std::find_if(
      entries.begin(), entries.end(),
      [&](const KernelEntry& candidate) { return candidate.loops == function.kernel; });
  if (entry != entries.end()) return entry->launcher;
  return [](const Queue& queue, std::uint32_t count, math::Grade /*grade*/, const Step& step) {
    launch_work(queue, count, step);
  };
}

}  // namespace

const void* resident_table(const Queue& queue, math::Table table) {
  if (table.bytes == 0) return nullptr;
  static std::mutex mutex;
  // Never destroyed, since CUDA may have shut down by then.
  static auto* const copies = new std::map<std::pair<int, const void*>, Memory>;
  const std::lock_guard lock(mutex);
  const std::pair key(queue.ordinal, table.data);
  if (!copies->contains(key)) {
    Memory memory;
    copy_now({queue.ordinal}, memory.reserve<std::byte>(table.bytes), table.data, table.bytes);
    copies->emplace(key, std::move(memory));
  }
  return copies->at(key).reserve<std::byte>(table.bytes);
}

const Launchers& compiled_launchers() {
  static constexpr Launchers launchers{step_of,     launch_work, launch_work, launch_work,
                                       launch_work, launch_work, launch_work};
  return launchers;
}

}  // namespace ndfn::device
