// The table of reductions that a formula can call.
#pragma once

#include <span>
#include <string_view>

namespace ndfn::formula {

enum class Reducer {
  sum,
  prod,
  mean,
  var,
  std,
  count,
  amin,
  amax,
  any,
  all,
  logsumexp,
  trapezoid,
  cumsum
};

struct ReducerEntry {
  Reducer reducer;
  std::string_view name;
  std::string_view definition;
  bool takes_complex = false;
  bool takes_weights = false;
  bool takes_ddof = false;
};

std::span<const ReducerEntry> reducers();

const ReducerEntry& entry_of(Reducer reducer);

// Null if there is none.
const ReducerEntry* find_reducer(std::string_view name);

}  // namespace ndfn::formula
