#include "engine/tiles/new_non_finite.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/hot_loop.hpp"

namespace ndfn::engine {
namespace {

template <class T>
bool is_finite_number(T number) {
  return std::fabs(number) <= std::numeric_limits<T>::max();
}

template <class T, class Cause>
NDFN_HOT_LOOP void clear_where_non_finite(const T* values, const Cause* cause, std::size_t count,
                                          T* to) {
  for (std::size_t i = 0; i < count; ++i) {
    const T value = values[i];
    to[i] = is_finite_number(cause[i]) ? value : 0;
  }
}

// The counters are as wide as the values, so that the loop needs no conversions.
template <class T, class... Cause>
NDFN_HOT_LOOP NewNonFinite::Tally tally_of(const T* values, std::size_t count,
                                           const Cause*... causes) {
  using Counter = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  Counter nans = 0;
  Counter either = 0;
  for (std::size_t i = 0; i < count; ++i) {
    T kept = values[i];
    ((kept = is_finite_number(causes[i]) ? kept : 0), ...);
    nans += std::isnan(kept) ? 1 : 0;
    either += is_finite_number(kept) ? 0 : 1;
  }
  return {nans, either - nans};
}

template <class Action>
auto with_floating(math::BlockInput input, Action action) {
  return input.format == math::Format::float32 ? action(static_cast<const float*>(input.data))
                                               : action(static_cast<const double*>(input.data));
}

}  // namespace

NewNonFinite::Tally NewNonFinite::find(math::BlockInput values,
                                       std::span<const math::BlockInput> causes,
                                       std::size_t count) {
  values_ = values;
  causes_.clear();
  for (const math::BlockInput& cause : causes) {
    if (cause.format == math::Format::repeated && !std::isfinite(cause[0])) return {};
    if (cause.format == math::Format::float32 || cause.format == math::Format::float64)
      causes_.push_back(cause);
  }
  return with_floating(values, [&]<class T>(const T* left) {
    // Up to three causes of the values' own type go into the counting pass.
    std::array<const T*, 3> joined{};
    std::size_t joined_count = 0;
    for (const math::BlockInput& cause : causes_) {
      if (cause.format == values.format && joined_count < joined.size()) {
        joined[joined_count++] = static_cast<const T*>(cause.data);
        continue;
      }
      auto* const to = reinterpret_cast<T*>(cleared_.reserve(count * sizeof(T)));
      with_floating(cause,
                    [&](const auto* from) { clear_where_non_finite(left, from, count, to); });
      left = to;
    }
    if (joined_count == 0) return tally_of(left, count);
    if (joined_count == 1) return tally_of(left, count, joined[0]);
    if (joined_count == 2) return tally_of(left, count, joined[0], joined[1]);
    return tally_of(left, count, joined[0], joined[1], joined[2]);
  });
}

bool NewNonFinite::is_new(std::size_t i, bool nan) const {
  const auto is_finite = [i](const math::BlockInput& cause) { return std::isfinite(cause[i]); };
  return (nan ? std::isnan(values_[i]) : std::isinf(values_[i])) &&
         std::all_of(causes_.begin(), causes_.end(), is_finite);
}

}  // namespace ndfn::engine
