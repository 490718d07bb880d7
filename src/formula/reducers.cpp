#include "formula/reducers.hpp"

#include <algorithm>
#include <array>

namespace ndfn::formula {

std::span<const ReducerEntry> reducers() {
  using enum Reducer;
  static constexpr auto table = std::to_array<ReducerEntry>({
      {sum, "sum", "The sum of the terms.", true},
      {prod, "prod", "The product of the terms.", true},
      {mean, "mean", "The mean of the terms.", true, true},
      {var, "var", "The variance of the terms.", true, true, true},
      {Reducer::std, "std", "The standard deviation of the terms.", true, true, true},
      {count, "count", "How many terms there are that are not skipped.", true},
      {amin, "amin", "The least of the terms."},
      {amax, "amax", "The greatest of the terms."},
      {any, "any", "Whether some term is true."},
      {all, "all", "Whether every term is true."},
      {logsumexp, "logsumexp", "The logarithm of the sum of the terms' exponentials."},
      {trapezoid, "trapezoid", "The integral by the trapezoidal rule, over an axis's coordinates.",
       true},
      {cumsum, "cumsum", "The running sum along one axis, which is kept.", true},
  });
  return table;
}

const ReducerEntry& entry_of(Reducer reducer) {
  return *std::ranges::find(reducers(), reducer, &ReducerEntry::reducer);
}

const ReducerEntry* find_reducer(std::string_view name) {
  const auto found = std::ranges::find(reducers(), name, &ReducerEntry::name);
  return found != reducers().end() ? &*found : nullptr;
}

}  // namespace ndfn::formula
