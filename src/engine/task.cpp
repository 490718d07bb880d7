#include "engine/task.hpp"

#include <algorithm>

namespace ndfn::engine {
namespace {

template <class Pointer, class Self>
std::vector<Pointer> operands_of(Self& task) {
  std::vector<Pointer> all;
  for (auto& input : task.inputs) all.push_back(&input);
  if (task.mask) all.push_back(&*task.mask);
  if (task.fill) all.push_back(&*task.fill);
  return all;
}

void keep_earlier(std::optional<Dims>& first, const Dims& position) {
  if (!first || std::lexicographical_compare(position.begin(), position.end(), first->begin(),
                                             first->end())) {
    first = position;
  }
}

}  // namespace

std::vector<Input*> Task::operands() {
  return operands_of<Input*>(*this);
}

std::vector<const Input*> Task::operands() const {
  return operands_of<const Input*>(*this);
}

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
