// The names that a formula may use: its operands, and the steps that it has defined so far.
#pragma once

#include <functional>

#include "formula/graph.hpp"

namespace ndfn::formula {

class Scope {
 public:
  struct Entry {
    NodeId node;
    Place place;  // of the name, where it is declared
    bool is_step;
    bool used = false;
  };

  // Throws if the name is taken.
  void declare(const Place& name, NodeId node, bool is_step);

  // Null if there is none. `use` also marks the name as used.
  [[nodiscard]] const Entry* find(std::string_view name) const;
  const Entry* use(std::string_view name);

  // Has `supplier` make an operand for each name that a formula uses and nothing else defines.
  using Supplier = std::function<NodeId(std::string_view name)>;
  void set_supplier(Supplier supplier) { supplier_ = std::move(supplier); }
  // Declares and uses such a name. Null if there is no supplier.
  const Entry* supply(const Place& name);

  [[nodiscard]] std::vector<std::string_view> names() const;

  // Throws for the first name that is not.
  void require_all_used() const;

 private:
  std::vector<Entry> entries_;
  std::map<std::string_view, std::size_t> index_;
  Supplier supplier_;
};

}  // namespace ndfn::formula
