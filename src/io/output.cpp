#include "io/output.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "io/output_file.hpp"
#include "io/print/text_sink.hpp"
#include "io/publish/new_file.hpp"
#include "ndfn/error.hpp"

namespace ndfn::io {
namespace {

template <class T>
std::vector<T> picked(std::span<const T> all, const std::vector<std::size_t>& indices) {
  std::vector<T> some;
  some.reserve(indices.size());
  for (const std::size_t i : indices) some.push_back(all[i]);
  return some;
}

// Throws if one's name is another's, or a group above it.
void require_distinct(std::span<const Destination> destinations) {
  std::multimap<std::string, const Destination*> names;
  for (const Destination& destination : destinations) {
    names.emplace(
        destination.name.value_or("") + (destination.has(Capability::columns) ? '\0' : '/'),
        &destination);
  }
  for (auto above = names.begin(), next = std::next(above); next != names.end(); above = next++) {
    if (next->first.starts_with(above->first))
      throw Error("two outputs would go to the same place");
  }
}

class PrintedOutput final : public OutputFile {
 public:
  PrintedOutput(bool is_terminal, int digits) : is_terminal_(is_terminal), digits_(digits) {}

  std::vector<std::unique_ptr<Sink>> create(std::span<const Result> results) override {
    const RawArray& array = results[0].array;
    return only_sink(text_sink(File::duplicate(STDOUT_FILENO), array.dtype, array.shape,
                               is_terminal_ && is_long(array.shape), digits_));
  }

 private:
  bool is_terminal_;
  int digits_;
};

OutputFilePtr output_file(std::span<const Destination> destinations, const OutputOptions& options) {
  const Destination& first = destinations[0];
  require_distinct(destinations);
  if (first.is_printed())
    return std::make_unique<PrintedOutput>(options.goes_to_terminal(), options.digits);
  if (first.is_file()) {
    const std::filesystem::path folder = final_path(first.path).parent_path();
    if (access(folder.c_str(), W_OK) != 0)
      throw_errno("cannot create a file in " + folder.string());
  }
  for (const Destination& other : destinations) {
    if (other.format != first.format) throw Error("two outputs would go to the same place");
  }
  return first.format->create(destinations, options);
}

}  // namespace

std::string Destination::label() const {
  if (!is_file()) return "standard output";
  return name ? path + ":" + *name : path;
}

bool OutputOptions::goes_to_terminal() const {
  return !is_relayed && isatty(STDOUT_FILENO) != 0;
}

Outputs::Outputs(std::span<Destination> destinations, const OutputOptions& options) {
  std::map<std::filesystem::path, std::vector<std::size_t>> by_file;
  for (std::size_t i = 0; i < destinations.size(); ++i) {
    const Destination& destination = destinations[i];
    const auto real_path = [&] {
      return destination.is_file() ? final_path(destination.path) : "";
    };
    by_file[with_context(destination.label(), real_path)].push_back(i);
  }
  for (const auto& entry : by_file) {
    const std::vector<Destination> sharers = picked<Destination>(destinations, entry.second);
    const std::string label =
        sharers.size() > 1 && sharers[0].is_file() ? sharers[0].path : sharers[0].label();
    Group& group = groups_.emplace_back(Group{label, entry.second, nullptr, nullptr});
    const auto tell = [&] {
      if (options.on_long_wait) options.on_long_wait(sharers[0].path);
    };
    if (options.waits && sharers[0].is_file() && sharers[0].has(Capability::names))
      group.turn = std::make_unique<Turn>(entry.first, tell);
    group.file = with_context(label, [&] { return output_file(sharers, options); });
    for (const std::size_t i : entry.second)
      destinations[i].model = std::max(destinations[i].model, group.file->model());
  }
}

Outputs::~Outputs() = default;

void Outputs::check(std::span<const Result> results) const {
  for (const Group& group : groups_)
    with_context(group.label, [&] { group.file->check(picked(results, group.members)); });
  for (const Result& result : results) {
    const Destination& destination = result.destination;
    if (!destination.is_file() || result.compression) continue;
    with_context(destination.label(), [&] {
      File::open_folder(final_path(destination.path).parent_path())
          ->require_space(result.array.bytes());
    });
  }
}

std::vector<Sink*> Outputs::create(std::span<const Result> results) {
  std::vector<Sink*> sinks(results.size());
  for (const Group& group : groups_) {
    auto made = with_context(group.label,
                             [&] { return group.file->create(picked(results, group.members)); });
    for (std::size_t k = 0; k < made.size(); ++k)
      sinks[group.members[k]] = sinks_.emplace_back(std::move(made[k])).get();
  }
  return sinks;
}

void Outputs::finish() {
  for (const auto& sink : sinks_) sink->finish();
  sinks_.clear();
}

void Outputs::prepare() {
  for (const Group& group : groups_) with_context(group.label, [&] { group.file->prepare(); });
}

void Outputs::publish() {
  for (const Group& group : groups_) with_context(group.label, [&] { group.file->publish(); });
}

}  // namespace ndfn::io
