#include "job/non_finite.hpp"

#include <fmt/core.h>

#include "tensor/copy.hpp"

namespace ndfn::job {
namespace {

std::string place_and_origin(std::string_view opening, const engine::FirstElement& first) {
  std::string text;
  if (!first.index.empty()) text = fmt::format("{} at index {}", opening, to_string(first.index));
  if (first.origin[0] != '\0') text.append(": ").append(first.origin.data());
  return text;
}

}  // namespace

std::string new_non_finite(const engine::Counts& counts) {
  std::string text = fmt::format("finite inputs gave {} NaN and {} infinite results",
                                 counts.new_nan, counts.new_inf);
  const auto& nan = counts.first_nan;
  const auto& inf = counts.first_inf;
  const bool inf_leads = inf && (!nan || precedes(inf->index, nan->index));
  if (inf_leads) text += place_and_origin(", first", *inf);
  if (nan) text += place_and_origin(inf_leads ? "; the first NaN is" : ", first", *nan);
  return text;
}

}  // namespace ndfn::job
