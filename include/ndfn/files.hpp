// Loading and saving arrays, named as on the command line: "x.npy", "run.h5:/x[0, ::2]".
#pragma once

#include <functional>
#include <string_view>

#include "ndfn/arguments.hpp"

namespace ndfn {
namespace detail {
void load_into(std::string_view operand, const std::function<Output(const Dims&, Order)>& allocate);
}

// Converts as --dtype does. The tensor keeps the file's order, and has NaN where an element
// is missing.
template <Element T>
Tensor<T> load(std::string_view operand) {
  Tensor<T> tensor;
  detail::load_into(operand, [&](const Dims& shape, Order order) {
    tensor = Tensor<T>::empty(shape, order);
    return Output(tensor);
  });
  return tensor;
}

struct SaveOptions {
  bool overwrite = false;
  bool sync = false;  // also flush a new file to disk
};

// The array appears whole or not at all.
void save(std::string_view output, const Input& array, const SaveOptions& options = {});

}  // namespace ndfn
