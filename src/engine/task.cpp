#include "engine/task.hpp"

#include "tensor/copy.hpp"

namespace ndfn::engine {

Counts& Counts::operator+=(const Counts& other) {
  elements += other.elements;
  masked += other.masked;
  missing += other.missing;
  new_nan += other.new_nan;
  new_inf += other.new_inf;
  careful += other.careful;
  if (other.first_new && (!first_new || precedes(*other.first_new, *first_new)))
    first_new = other.first_new;
  return *this;
}

}  // namespace ndfn::engine
