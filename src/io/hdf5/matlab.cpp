#include "io/hdf5/matlab.hpp"

#include "io/element_type.hpp"
#include "io/hdf5/dataset.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io::hdf5 {
namespace {

std::string matlab_class(hid_t dataset) {
  return text_of_attribute(dataset, "MATLAB_class");
}

ElementType matlab_type(const std::string& name) {
  try {
    return ElementType::of({parse_dtype(name == "char" ? "u2" : name == "logical" ? "u1" : name)});
  } catch (const Error&) {
    return ElementType::other(name, 0, "it is an empty MATLAB value of the class '" + name + "'");
  }
}

bool is_matlab_empty(hid_t dataset) {
  if (H5Aexists(dataset, "MATLAB_empty") <= 0) return false;
  const Handle attribute = own(H5Aopen(dataset, "MATLAB_empty", H5P_DEFAULT));
  int flag = 0;
  return H5Sget_simple_extent_npoints(own(H5Aget_space(attribute))) == 1 &&
         H5Aread(attribute, H5T_NATIVE_INT, &flag) >= 0 && flag != 0;
}

}  // namespace

std::optional<ArrayInfo> describe_matlab_empty(hid_t dataset) {
  if (!is_matlab_empty(dataset)) return std::nullopt;
  const auto rank = check(H5Sget_simple_extent_npoints(own(H5Dget_space(dataset))));
  Dims lengths = Dims::filled(static_cast<std::size_t>(rank), 0);
  check(H5Dread(dataset, H5T_NATIVE_INT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, lengths.begin()));
  if (element_count(lengths) != 0) {
    throw Error("it is marked MATLAB_empty, but has the lengths " + to_string(lengths));
  }
  // They are in MATLAB's order, the reverse of every other variable's axes in the file.
  return describe_array(matlab_type(matlab_class(dataset)), lengths.reversed(), Order::c);
}

std::optional<std::string> matlab_caveat(hid_t dataset) {
  if (matlab_class(dataset) != "char") return std::nullopt;
  return "it is MATLAB text; the codes of its characters are used";
}

}  // namespace ndfn::io::hdf5
