#include "engine/task.hpp"

#include "tensor/copy.hpp"

namespace ndfn::engine {
namespace {

void keep_earlier(std::optional<FirstElement>& first, const std::optional<FirstElement>& other) {
  if (other && (!first || precedes(other->index, first->index))) first = other;
}

}  // namespace

Counts& Counts::operator+=(const Counts& other) {
  elements += other.elements;
  masked += other.masked;
  missing += other.missing;
  new_nan += other.new_nan;
  new_inf += other.new_inf;
  careful += other.careful;
  keep_earlier(first_nan, other.first_nan);
  keep_earlier(first_inf, other.first_inf);
  return *this;
}

}  // namespace ndfn::engine
