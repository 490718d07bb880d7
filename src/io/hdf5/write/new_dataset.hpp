// One result's dataset, from its creation to its name.
#pragma once

#include "io/hdf5/write/grid.hpp"

namespace ndfn::io::hdf5 {

// Hold the Lock to use it. The file must outlive it, and it must outlive its sink.
class NewDataset {
 public:
  // Creates its groups, and stores its grid.
  NewDataset(const OverlaidFile& file, const Result& result, GridWriter& grids);

  std::unique_ptr<Sink> sink();

  // Once all elements of all datasets are written, since HDF5 reuses the space of what it replaces.
  void free_name();
  // Once all names are free, so that two which links make the same are found.
  void link();

 private:
  const OverlaidFile& file_;
  Result result_;
  std::vector<Handle> scales_;
  Handle dataset_;
};

}  // namespace ndfn::io::hdf5
