// Finding what an operand names, for formats that can list their variables and attributes.
#pragma once

#include <functional>

#include "io/array_info.hpp"
#include "io/cf/stored_variable.hpp"

namespace ndfn::io {

// `kind` is the format's word for an array.
[[noreturn]] void throw_no_such(std::string_view kind, const std::string& name,
                                const std::vector<ArrayInfo>& arrays);

// The name of the only numeric array. Those that describe another count only if there is no other.
std::string only_variable(const std::vector<ArrayInfo>& arrays,
                          const std::function<StoredVariable::Ptr(const std::string& path)>& at,
                          FieldPath fields);

// The numbers of the attribute that has this name, among those of `object`.
SourcePtr attribute_operand(std::span<const Attribute> attributes, const std::string& object,
                            const std::string& name);

}  // namespace ndfn::io
