#include "job/batch/stored_results.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/options.hpp"
#include "formula/syntax/number.hpp"
#include "io/cf/links.hpp"
#include "io/input.hpp"
#include "io/os/turn.hpp"
#include "io/publish/new_file.hpp"
#include "job/provenance.hpp"
#include "job/syntax/spec.hpp"
#include "ndfn/error.hpp"

namespace ndfn::job {
namespace {

// A link may have been pointed at an older file.
double time_of_link(const std::string& path) {
  struct stat own {};
  if (lstat(path.c_str(), &own) != 0 || !S_ISLNK(own.st_mode)) return -HUGE_VAL;
  return static_cast<double>(own.st_mtim.tv_sec) + static_cast<double>(own.st_mtim.tv_nsec) / 1e9;
}

// In seconds, of the file or of anything in the folder.
double last_change_in(const std::filesystem::path& path) {
  const auto time_of = [](const std::string& file) {
    const std::optional<io::Stamp> stamp = io::stamp_at(file);
    return stamp ? std::chrono::duration<double>(stamp->modified.time_since_epoch()).count()
                 : -HUGE_VAL;
  };
  double last = std::max(time_of(path), time_of_link(path));
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(path, error), end;
       !error && entry != end; entry.increment(error))
    last = std::max(last, time_of(entry->path()));
  return last;
}

std::optional<double> recorded_time(std::span<const io::Attribute> attributes) {
  const io::Attribute* written = io::find_attribute(attributes, written_attribute);
  const std::vector<long double> numbers =
      written != nullptr ? io::numbers_in(*written) : std::vector<long double>{};
  return numbers.size() == 1 ? std::optional<double>(numbers[0]) : std::nullopt;
}

std::string rooted(const std::string& name) {
  return name.starts_with('/') ? name : "/" + name;
}

}  // namespace

// What is wrong with a file is for the run to report.
const StoredResults::Arrays& StoredResults::arrays_in(const std::string& path) {
  constexpr std::size_t most_kept_files = 1024;
  if (files_.size() == most_kept_files && !files_.contains(path)) files_.clear();
  const auto [file, is_new] = files_.try_emplace(path);
  Arrays& arrays = file->second;
  std::error_code absent;
  const std::filesystem::file_status status = std::filesystem::status(path, absent);
  if (!is_new || !(is_regular_file(status) || is_directory(status))) return arrays;
  try {
    // A reader would otherwise stop a run that is adding to the file, or be stopped by it.
    const io::Turn turn(io::final_path(path), {});
    for (io::ArrayInfo& array : io::list_arrays(path)) {
      std::erase_if(array.attributes,
                    [](const io::Attribute& one) { return !one.name.starts_with("ndfn_"); });
      if (array.opened)
        arrays[array.name] = {array.type, std::move(array.dimensions), std::move(array.attributes)};
    }
  } catch (const Error&) {
    arrays.clear();
  }
  return arrays;
}

bool StoredResults::has_all(const Request& request, const Resolved& job) {
  for (std::size_t i = 0; i < job.destinations.size(); ++i) {
    const io::Destination& destination = job.destinations[i];
    if (!destination.is_file()) {
      throw Error(fmt::format("{} needs {} with a file",
                              request.updates ? Option::update : Option::skip_existing,
                              Option::output));
    }
    // A matrix in a table has no name, and a header may have been marked as text.
    const Arrays& arrays = arrays_in(destination.path);
    if (!arrays.contains(destination.name) &&
        !(destination.has(io::Capability::columns) &&
          (arrays.contains(std::nullopt) || arrays.contains("'" + destination.name.value()))))
      return false;
    if (request.updates && !is_current(request, job, i)) return false;
  }
  return true;
}

bool StoredResults::is_current(const Request& request, const Resolved& job, std::size_t output) {
  const io::Destination& destination = job.destinations[output];
  if (!destination.has(io::Capability::columns)) {
    const Stored& stored = arrays_in(destination.path).at(destination.name);
    if (request.dtype && stored.type != name_of(*request.dtype)) return false;
    if (destination.has(io::Capability::metadata) &&
        !has_provenance(stored.attributes, request, job, output))
      return false;
  }
  const std::optional<double> made = time_of_result(job, output);
  if (!made) return false;
  const bool has_formula_file =
      !request.formula_file.empty() && !destination.has(io::Capability::metadata);
  return !(has_formula_file && last_change_in(request.formula_file) > *made) &&
         std::ranges::all_of(job.operands, [&](const Operand& operand) {
           return time_of_input(operand, destination) <= *made;
         });
}

// A file's own time is that of the last result which was added to it, and so tells nothing of the
// others.
std::optional<double> StoredResults::time_of_result(const Resolved& job, std::size_t output) {
  const io::Destination& destination = job.destinations[output];
  if (destination.has(io::Capability::columns)) return last_change_in(destination.path);
  const Arrays& arrays = arrays_in(destination.path);
  if (const auto recorded = recorded_time(arrays.at(destination.name).attributes)) return recorded;
  const auto is_another_result = [&](const auto& array) {
    const bool is_result = !destination.has(io::Capability::metadata) ||
                           io::find_attribute(array.second.attributes, "ndfn_formula") != nullptr;
    return is_result &&
           std::ranges::count(job.destinations, array.first, &io::Destination::name) == 0;
  };
  if (std::ranges::any_of(arrays, is_another_result)) return std::nullopt;
  return last_change_in(destination.path);
}

// An array in the result's own file is new unless it records its time. A pipe is always new.
double StoredResults::time_of_input(const Operand& operand, const io::Destination& destination) {
  if (reads_a_pipe(operand.text)) return HUGE_VAL;
  if (formula::is_number(operand.text) || !names_a_file(operand.text)) return -HUGE_VAL;
  const ArraySpec spec = parse_array_spec(operand.text);
  std::error_code absent;
  const bool is_shared = std::filesystem::equivalent(spec.path, destination.path, absent);
  const bool is_store = std::filesystem::is_directory(spec.path, absent) && spec.name;
  if (!is_store && (!is_shared || destination.has(io::Capability::columns)))
    return last_change_in(spec.path);
  const Arrays& arrays = arrays_in(is_shared ? destination.path : spec.path);
  const auto input = arrays.find(rooted(spec.name.value_or("")));
  if (input == arrays.end()) return HUGE_VAL;
  if (!is_store) return recorded_time(input->second.attributes).value_or(HUGE_VAL);
  const std::string name = input->first.value();
  double last = std::max(time_of_link(spec.path), last_change_in(spec.path + name));
  for (const std::string& dimension : input->second.dimensions) {
    if (!dimension.empty())
      last = std::max(last, last_change_in(spec.path + io::group_of(name) + dimension));
  }
  return last;
}

}  // namespace ndfn::job
