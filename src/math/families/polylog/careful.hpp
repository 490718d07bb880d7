#pragma once

#include "math/families/polylog/kernel_list.hpp"
#include "math/kernel/kernel.hpp"

namespace ndfn::math::polylog {

double careful_polylog(Form form, Wanted wanted, double order, double variable);
double careful_polylog_in_order(Form form, double order, double variable);

template <Form F, Wanted W>
double careful_part(const double* args) {
  return careful_polylog(F, W, args[0], args[1]);
}

template <Form F>
double careful_in_order(const double* args) {
  return careful_polylog_in_order(F, args[0], args[1]);
}

// The kernels' table: log(k) for k <= 64, Sommerfeld's weights, and the trapezoidal rule's nodes.
inline constexpr int weights_start = 65;
inline constexpr int nodes_start = 104;
inline constexpr double node_step = 0.5;
inline constexpr int lowest_node = -120;
inline constexpr int highest_node = 1400;
Table constants_table();

}  // namespace ndfn::math::polylog
