#include "formula/syntax/scope.hpp"

#include <fmt/core.h>

#include "formula/spelling.hpp"

namespace ndfn::formula {

void Scope::declare(const Place& name, NodeId node, bool is_step) {
  if (const Entry* taken = find(name.spelling())) {
    name.fail(fmt::format("'{}' is already the name of {}", name.spelling(),
                          taken->is_step ? "a step" : "an operand"));
  }
  index_.emplace(name.spelling(), entries_.size());
  entries_.push_back({node, name, is_step});
}

const Scope::Entry* Scope::find(std::string_view name) const {
  const auto found = index_.find(name);
  return found != index_.end() ? &entries_[found->second] : nullptr;
}

const Scope::Entry* Scope::use(std::string_view name) {
  if (const auto found = index_.find(name); found != index_.end())
    entries_[found->second].used = true;
  return find(name);
}

const Scope::Entry* Scope::supply(const Place& name) {
  if (!supplier_) return nullptr;
  declare(name, supplier_(name.spelling()), false);
  return use(name.spelling());
}

std::vector<std::string_view> Scope::names() const {
  std::vector<std::string_view> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(entry.place.spelling());
  return all;
}

void Scope::require_all_used() const {
  for (const Entry& entry : entries_) {
    if (entry.used) continue;
    const std::string_view name = entry.place.spelling();
    std::vector<std::string_view> others = names();
    std::erase(others, name);
    entry.place.fail(fmt::format("the {} '{}' is not used{}", entry.is_step ? "step" : "operand",
                                 name, name.size() > 1 ? spelling_hint(name, others) : ""));
  }
}

}  // namespace ndfn::formula
