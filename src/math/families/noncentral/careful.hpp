// The careful paths of the noncentral distributions.
#pragma once

#include "math/families/noncentral/kernel_list.hpp"

namespace ndfn::math::noncentral {

// What a derivative is taken in.
enum class In { df, second_df, nc, x, x_twice };

template <class Model>
struct Careful {
  static double tail(Wanted wanted, const double* args);
  // The derivative of the lower tail in a number of degrees of freedom.
  static double tail_in(In argument, const double* args);
  static double quantile(const double* args);
  static double quantile_in(In argument, const double* args);
};

template <class Model, Wanted W>
double careful_tail(const double* args) {
  return Careful<Model>::tail(W, args);
}

}  // namespace ndfn::math::noncentral
