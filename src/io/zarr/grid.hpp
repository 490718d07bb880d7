// Stores the grids of results as xarray expects them: a name for every axis, one length for each
// name in a group, and the coordinates beside the result.
#pragma once

#include <map>
#include <set>

#include "io/zarr/draft.hpp"
#include "io/zarr/node.hpp"

namespace ndfn::io::zarr {

// What the group has already is shared, if it has the same name and values. Anything else is
// created, as NAME_1 and so on where its name is taken.
class GridWriter {
 public:
  // `old` may be null. The `reserved` keys are those of the results.
  GridWriter(Draft& draft, StorePtr old, std::string group, std::span<const std::string> reserved);

  // With the names of its axes, and the attributes that name its other variables.
  Draft::Array array_for(const Result& result);

 private:
  struct Place {
    std::string name;
    bool is_new;
  };

  // `serves` is given the array that has a name, or null.
  Place place_for(const std::string& name,
                  const std::function<bool(const std::string&, const StoredArray*)>& serves) const;
  Place place_dimension(const Dimension& dimension, std::int64_t length,
                        bool needs_only_length = false);
  std::string store_variable(const Variable& variable);
  std::vector<Attribute> store_linked(std::span<const Variable> variables);
  void write_variable(const std::string& name, const Variable& variable,
                      std::vector<std::string> dimensions);

  Draft& draft_;
  StorePtr old_;
  StorePtr new_;
  std::string group_;
  std::span<const std::string> reserved_;
  std::map<std::string, std::int64_t> lengths_;  // of the group's dimensions
  std::set<std::string> unfinished_;             // names of variables whose parts are being stored

  // Of the result in hand.
  const Result* result_ = nullptr;
  std::vector<std::string> dimensions_;
  std::map<std::string, std::string> names_;  // as stored, by the names that they had
};

}  // namespace ndfn::io::zarr
