#include "io/publish/recovery.hpp"

namespace ndfn::io {

RepairPolicy& repair_policy() {
  static RepairPolicy policy;
  return policy;
}

}  // namespace ndfn::io
