#include "io/hdf5/read/matlab.hpp"

#include <algorithm>
#include <array>

#include "io/hdf5/read/dataset.hpp"
#include "io/records/element_type.hpp"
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

// What a variable is, unless it is a plain array or a struct, whose fields are variables too.
std::optional<std::string> opaque_kind(hid_t object) {
  constexpr std::array<std::string_view, 13> plain{
      "double", "single", "int8",   "int16",   "int32", "int64", "uint8",
      "uint16", "uint32", "uint64", "logical", "char",  "struct"};
  const std::string name = matlab_class(object);
  if (H5Aexists(object, "MATLAB_sparse") > 0) return "a sparse MATLAB matrix; save full(x) instead";
  const bool is_plain = name.empty() || std::count(plain.begin(), plain.end(), name) > 0;
  if (is_plain && H5Aexists(object, "MATLAB_object_decode") <= 0) return std::nullopt;
  if (name == "cell")
    return "a MATLAB cell array, which holds references; save cell2mat(x) instead";
  return "a MATLAB object of the class '" + name +
         "', whose stored numbers are not its values; convert it to a numeric array in MATLAB";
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

std::optional<std::string> matlab_refusal(hid_t object) {
  if (const auto kind = opaque_kind(object)) return "it is " + *kind;
  // MATLAB writes no dimension scales, and HDF5 searches the whole file for the path of one.
  if (H5Aexists(object, "CLASS") > 0) return std::nullopt;
  const std::string path = path_name(object);
  if (path.starts_with("/#subsystem#/"))
    return "it is a part of MATLAB's own record of its objects";
  for (auto end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    const std::string name = path.substr(0, end);
    const Handle group(H5Gopen2(object, name.c_str(), H5P_DEFAULT));
    if (const auto kind = group < 0 ? std::nullopt : opaque_kind(group))
      return "it is a part of " + name + ", which is " + *kind;
  }
  return std::nullopt;
}

std::optional<std::string> matlab_caveat(hid_t dataset) {
  if (matlab_class(dataset) != "char") return std::nullopt;
  return "it is MATLAB text; the codes of its characters are used";
}

}  // namespace ndfn::io::hdf5
