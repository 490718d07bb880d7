// A netCDF file or a Zarr store as its users know it.
#pragma once

#include "io/array_info.hpp"
#include "io/cf/meaning.hpp"

namespace ndfn::job {

struct Overview {
  struct Dimension {
    std::string name;  // with its group, if that is not the root
    std::int64_t length;
    std::optional<io::Ends> ends{};  // of its coordinates
  };

  std::vector<Dimension> dimensions;
  std::vector<io::Attribute> attributes;
  std::vector<io::ArrayInfo> variables;  // without the records that the format keeps for itself
};

// For some or all of the file's arrays. Nothing if it is of another kind.
std::optional<Overview> overview_of(const std::string& path,
                                    const std::vector<io::ArrayInfo>& arrays);

}  // namespace ndfn::job
