// Recognises netCDF, for reading and for writing.
#pragma once

#include <span>

#include "io/cf/model.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Of the file that the object is in, by the marks that netCDF leaves on its root group. Files from
// before netCDF 4.4.1 may have none, and are known only by the numbers on their dimensions. So
// `scales` are some of the file's, such as those of the dataset that is read.
Model model_of(hid_t object, std::span<const Handle> scales);

// The same where no dataset is in hand. It looks for scales among the file's first objects.
Model model_of_file(hid_t file);

}  // namespace ndfn::io::hdf5
