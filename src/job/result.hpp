// Fits a result to its destination's format, and to the options for storing it.
#pragma once

#include "base/options.hpp"
#include "engine/task.hpp"
#include "io/output.hpp"

namespace ndfn::job {

struct StorageOptions {
  std::optional<io::Stage> compression{};
  std::optional<Dims> chunks{};
  bool checksum = false;
  std::vector<std::string> attributes{};  // KEY=VALUE
  std::optional<engine::Packing> packing{};
};

// Whether the format has F order.
bool allows_f_order(const io::Destination& destination);

// These throw for an option that suits none of the destinations.
void require_capability(Option option, io::Capability capability,
                        std::span<const io::Destination> destinations);
void check_storage_options(const StorageOptions& options,
                           std::span<const io::Destination> destinations);

// From KEY=VALUE.
io::Attribute user_attribute(const std::string& text, const io::Destination& destination);

// With the ndfn_* attributes that describe the array. Throws if the format cannot hold it. Unless
// the options give chunks, any that it needs are multiples of `grain`, which may be empty.
io::Result result_at(const io::Destination& destination, const io::RawArray& array,
                     const StorageOptions& options = {}, const Dims& grain = {});

// Decides how missing elements are stored, and gives the result a _FillValue where it has a use.
// `fill` is the number that --fill gives, and `fill_is_shared` whether masked elements get it too.
engine::MissingValue declare_missing(io::Result& result, bool may_have_missing,
                                     std::optional<double> fill, bool fill_is_shared);

// All results share the tiles, and so the order.
Order order_of_results(std::span<const io::Destination> destinations, std::optional<Order> asked,
                       Order of_operands);

// The type in which true and false are stored there.
DType condition_type(const io::Destination& destination);

// Whether it can store attributes and a grid.
bool holds_metadata(const io::Destination& destination);

// A result along an unlimited dimension also gets chunks, cut to suit `grain`.
void place_on_grid(io::Result& result, const io::Grid& grid, const Dims& grain);

}  // namespace ndfn::job
