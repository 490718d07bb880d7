#include "engine/task.hpp"

#include <algorithm>

namespace ndfn::engine {
namespace {

void keep_earlier(std::optional<Dims>& first, const Dims& position) {
  if (!first || std::lexicographical_compare(position.begin(), position.end(), first->begin(),
                                             first->end())) {
    first = position;
  }
}

}  // namespace

Counts& Counts::operator+=(const Counts& other) {
  elements += other.elements;
  masked += other.masked;
  missing += other.missing;
  new_nan += other.new_nan;
  new_inf += other.new_inf;
  careful += other.careful;
  if (other.first_new) keep_earlier(first_new, *other.first_new);
  return *this;
}

}  // namespace ndfn::engine
