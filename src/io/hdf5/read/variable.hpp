// A dataset as the CF conventions see it.
#pragma once

#include "io/cf/stored_variable.hpp"
#include "io/hdf5/library.hpp"

namespace ndfn::io::hdf5 {

// Hold the Lock to use it. It keeps what is slow to find, since HDF5 may search a whole file for
// the path of a scale.
class DatasetVariable final : public StoredVariable {
 public:
  // It keeps the dataset open.
  explicit DatasetVariable(hid_t dataset);

  [[nodiscard]] std::string file_name() const override;
  [[nodiscard]] std::string path() const override;
  [[nodiscard]] std::vector<Axis> axes() const override;
  [[nodiscard]] Values values() const override;
  [[nodiscard]] std::vector<Attribute> attributes() const override;
  [[nodiscard]] bool has_attribute(const std::string& name) const override;
  [[nodiscard]] bool file_has(const std::string& path) const override;
  [[nodiscard]] Ptr variable_at(const std::string& path) const override;
  [[nodiscard]] SourcePtr with_unwritten(const SourcePtr& numbers) const override;

  // As scales_of() gives them.
  [[nodiscard]] const std::vector<Handle>& scales() const;

 private:
  Handle dataset_;
  mutable std::optional<std::string> path_;
  mutable std::optional<std::vector<Handle>> scales_;
  mutable std::optional<std::vector<Attribute>> attributes_;
};

// Its scales, and the datasets that its attributes name.
std::vector<Handle> describers_of(hid_t dataset);

}  // namespace ndfn::io::hdf5
