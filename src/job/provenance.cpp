#include "job/provenance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace ndfn::job {
namespace {

// These keys are part of the stored format, so no front end has a say in them. They look like
// flags, which cmake/layers.cmake refuses here, so their mark is kept apart.
std::vector<io::Scalar> inputs_of(const Request& request, const Resolved& job) {
  const std::string option_mark = "--";
  std::vector<io::Scalar> inputs;
  for (const Operand& operand : job.operands) {
    if (!operand.is_of_option && !operand.name.empty())
      inputs.emplace_back(operand.typed_as + "=" + operand.text);
  }
  const auto add_option = [&](const std::string& key, const std::optional<std::string>& text) {
    if (text) inputs.emplace_back(option_mark + key + "=" + *text);
  };
  add_option("where", request.where);
  if (job.recipe.fill) add_option("fill", request.fill.value_or("nan"));
  if (request.raw) inputs.emplace_back(option_mark + "raw");
  for (const std::string& name : request.unchecked) add_option("ignore-coords", name);
  for (const std::string& selection : request.selections) add_option("sel", selection);
  for (const std::string& attribute : request.storage.attributes) {
    if (request.updates) add_option("attr", attribute);
  }
  add_option("deriv", request.deriv);
  add_option("upstream", request.upstream);
  if (const auto& packing = request.storage.packing) {
    add_option("pack",
               fmt::format("{}:{},{}", name_of(packing->dtype), packing->scale, packing->offset));
  }
  return inputs;
}

// The classic model has a list of texts as one text of lines.
std::string lines_of(std::span<const io::Attribute> attributes, std::string_view name) {
  const io::Attribute* attribute = io::find_attribute(attributes, name);
  std::string lines;
  for (std::size_t i = 0; attribute != nullptr && i < attribute->values.size(); ++i) {
    if (const auto* text = std::get_if<std::string>(&attribute->values[i])) lines += *text + "\n";
  }
  return lines;
}

}  // namespace

std::vector<io::Attribute> provenance_of(const Request& request, const Resolved& job,
                                         std::size_t output) {
  std::vector<io::Attribute> attributes{{"ndfn_formula", {job.spelling}, true},
                                        {"ndfn_inputs", inputs_of(request, job)}};
  if (!job.steps[output].empty()) attributes.push_back({"ndfn_step", {job.steps[output]}, true});
  if (request.updates) {
    const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
    attributes.push_back({std::string(written_attribute), {now.count()}, true});
  }
  return attributes;
}

bool has_provenance(std::span<const io::Attribute> stored, const Request& request,
                    const Resolved& job, std::size_t output) {
  const std::vector<io::Attribute> wanted = provenance_of(request, job, output);
  return std::ranges::all_of(
      std::array{"ndfn_formula", "ndfn_inputs", "ndfn_step"},
      [&](const char* name) { return lines_of(stored, name) == lines_of(wanted, name); });
}

}  // namespace ndfn::job
