#include "job/plan/results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/options.hpp"
#include "job/plan/plan.hpp"
#include "job/provenance.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// The chunks of the first operand that has them and the result's shape.
Dims grain_of(std::span<const Operand> operands, const Dims& shape) {
  for (const Operand& operand : operands) {
    const Storage& storage = operand.source->storage();
    if (storage.shape() == shape && !storage.chunks.empty()) return storage.chunks;
  }
  return {};
}

// Before derivatives are taken, no other reduction is 0 without terms.
bool is_count(const formula::Node& value) {
  return value.reduce() != nullptr && value.reduce()->reduction.is_zero_if_empty;
}

DType stored_type(const Request& request, const Resolved& job, const Recipe& recipe,
                  std::size_t index) {
  const formula::Node& value = recipe.graph[recipe.graph.roots.values[index]];
  const bool needs_nan = recipe.is_masked[index] && !recipe.gradient_in && !request.fill;
  const io::Destination& destination = job.destinations[index];
  DType dtype = natural_dtype(job.recipe, recipe, job.operands, index);
  if (value.type.is_complex()) dtype = find_dtype('c', 2 * size_of(dtype)).value();
  if (value.type.is_test) dtype = condition_type(destination);
  if (is_count(value))
    dtype = needs_nan || destination.model == io::Model::classic ? DType::float64 : DType::int64;
  if (const auto& packing = request.storage.packing) return packing->dtype;
  dtype = request.dtype.value_or(dtype);
  if (needs_nan && !is_inexact(dtype)) {
    throw Error(fmt::format("a masked {} result needs {}, since it cannot hold NaN", name_of(dtype),
                            Option::fill));
  }
  return dtype;
}

// What an attribute's text has before a colon in its key, if that is the name of an output or of an
// axis of its own. Any other key may have a colon too.
std::string addressee_of(const std::string& text, const Resolved& job) {
  const std::size_t colon = text.find(':');
  const std::string name = colon < text.find('=') ? text.substr(0, colon) : "";
  const auto is_the_axis = [&](const Operand& one) { return one.is_axis && one.name == name; };
  const bool is_known =
      std::ranges::count(job.names, name) > 0 || std::ranges::any_of(job.operands, is_the_axis);
  return is_known ? name : "";
}

StorageOptions options_for(const std::string& step, StorageOptions options, const Resolved& job) {
  std::vector<std::string> own;
  for (const std::string& text : options.attributes) {
    const std::string addressee = addressee_of(text, job);
    if (addressee.empty()) {
      own.push_back(text);
    } else if (addressee == step) {
      own.push_back(text.substr(step.size() + 1));
    }
  }
  options.attributes = std::move(own);
  return options;
}

void describe_axes(io::Result& result, const StorageOptions& options, const Resolved& job) {
  for (io::Dimension& dimension : result.grid.dimensions) {
    for (const std::string& text : options.attributes) {
      if (dimension.name.empty() || addressee_of(text, job) != dimension.name) continue;
      io::Attribute given =
          user_attribute(text.substr(dimension.name.size() + 1), result.destination);
      io::require_name_in(result.destination.model, given.name);
      std::erase_if(dimension.attributes, [&](const auto& old) { return old.name == given.name; });
      dimension.attributes.push_back(std::move(given));
    }
  }
}

// The dimension would have to take another name.
void refuse_repeated_coordinates(std::span<const io::Result> results, const Resolved& job) {
  for (const formula::Place& place : job.places) {
    if (std::ranges::count(job.steps, place.spelling()) == 0) continue;
    for (const io::Result& result : results) {
      for (const io::Dimension& dimension : result.grid.dimensions) {
        if (dimension.values && dimension.name == place.spelling())
          place.fail("this is stored anyway, as the others' coordinates; leave it out of the list");
      }
    }
  }
}

}  // namespace

std::vector<io::Result> plan_results(const Request& request, const Resolved& job,
                                     const Recipe& recipe, const Frame& frame) {
  const Order order =
      order_of_results(job.destinations, request.order, natural_order(job.recipe, job.operands));
  std::vector<io::Result> results;
  for (std::size_t i = 0; i < recipe.extents.size(); ++i) {
    Dims shape = recipe.extents[i].shape();
    io::Grid grid;
    if (recipe.gradient_in) {
      const Operand& variable = job.operands[*recipe.gradient_in];
      if (variable.own_axes) shape = variable.own_axes->shape;
      grid = variable.grid;
    } else {
      grid = frame.grid.grid(recipe.extents[i]);
    }
    const Dims grain = grain_of(job.operands, shape);
    const io::RawArray array{stored_type(request, job, recipe, i), shape, order};
    io::Result& result = results.emplace_back(result_at(
        job.destinations[i], array, options_for(job.names[i], request.storage, job), grain));
    if (!holds_metadata(result.destination)) continue;
    // An axis that is stored alone cannot also be its own coordinates.
    if (grid.dimensions.size() == 1 && grid.dimensions[0].name == job.steps[i] &&
        recipe.graph[recipe.graph.roots.values[i]].input())
      grid = {};
    place_on_grid(result, grid, grain);
    describe_axes(result, request.storage, job);
    std::ranges::move(provenance_of(request, job, i), std::back_inserter(result.attributes));
  }
  refuse_repeated_coordinates(results, job);
  return results;
}

std::vector<Output> plan_outputs(const Request& request, const Resolved& job,
                                 const Computation& computation, std::span<io::Result> results) {
  const bool has_missing = std::ranges::any_of(job.operands, &Operand::has_missing);
  const auto floats = [&](const io::Result& result) {
    return is_inexact(result.array.dtype) || request.storage.packing;
  };
  if (request.fill && !request.where && std::all_of(results.begin(), results.end(), floats)) {
    throw Error(
        fmt::format("{} has no effect on a floating result without {}; missing elements stay NaN",
                    Option::fill, Option::where));
  }
  const std::optional<engine::Packing>& packing = request.storage.packing;
  const std::optional<double> fill =
      request.fill && !packing ? job.operands[job.recipe.fill.value()].number : std::nullopt;
  std::vector<Output> planned;
  for (io::Result& result : results) {
    const bool may_have_missing = job.recipe.has_own_shapes || job.upstream
                                      ? computation.may_be_missing(planned.size())
                                      : has_missing || computation.may_be_missing(planned.size());
    planned.push_back(
        {result.destination.is_file() ? result.destination.label() : "the result", nullptr,
         declare_missing(result, may_have_missing || packing, fill, request.where.has_value()),
         packing});
  }
  return planned;
}

}  // namespace ndfn::job
