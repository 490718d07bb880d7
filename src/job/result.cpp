#include "job/result.hpp"

#include <fmt/core.h>

#include "ndfn/error.hpp"
#include "ndfn/version.hpp"

namespace ndfn::job {

bool allows_f_order(const io::Destination& destination) {
  using Kind = io::Destination::Kind;
  return destination.kind == Kind::npy || destination.kind == Kind::npy_pipe;
}

io::Result result_at(const io::Destination& destination, const io::RawArray& array) {
  if (array.order == Order::f && !allows_f_order(destination)) {
    throw Error(destination.label() + ": HDF5 stores only C order; --order F is for NPY");
  }
  if (destination.netcdf && (array.dtype == DType::boolean || array.dtype == DType::float16)) {
    throw Error(fmt::format("{}: netCDF has no {}; choose another --dtype", destination.label(),
                            name_of(array.dtype)));
  }
  const Dims strides = io::byte_strides(array.shape, array.order, size_of(array.dtype));
  return {destination,
          array,
          {
              {"ndfn_shape", {array.shape.begin(), array.shape.end()}},
              {"ndfn_strides", {strides.begin(), strides.end()}},
              {"ndfn_order", {std::string(1, static_cast<char>(array.order))}, true},
              {"ndfn_version", {std::string(version)}, true},
          }};
}

}  // namespace ndfn::job
