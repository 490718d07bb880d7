#include "engine/reduce/moments.hpp"

#include <algorithm>

namespace ndfn::engine {

// By Chan, Golub and LeVeque's formula.
Moments& Moments::operator+=(const Moments& other) {
  if (count > 0 && other.count > 0) {
    const math::quad::Real ours = count;
    const math::quad::Real theirs = other.count;
    const math::quad::Real apart = other.sum * ours - sum * theirs;
    squares += apart * apart / (ours * theirs * (ours + theirs));
  }
  count += other.count;
  min = std::min(min, other.min);
  max = std::max(max, other.max);
  sum += other.sum;
  squares += other.squares;
  return *this;
}

double Moments::mean() const {
  return static_cast<double>(sum / count);
}

double Moments::deviation() const {
  return static_cast<double>(math::quad::sqrt(squares / count));
}

}  // namespace ndfn::engine
