#include "math/basic/operations.hpp"
#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(basic::Negate);
NDFN_INSTANTIATE(basic::Add);
NDFN_INSTANTIATE(basic::Subtract);
NDFN_INSTANTIATE(basic::Multiply);
NDFN_INSTANTIATE(basic::Divide);
NDFN_INSTANTIATE(basic::Modulo);
NDFN_INSTANTIATE(basic::Less);
NDFN_INSTANTIATE(basic::LessOrEqual);
NDFN_INSTANTIATE(basic::Equal);
NDFN_INSTANTIATE(basic::Unequal);
NDFN_INSTANTIATE(basic::And);
NDFN_INSTANTIATE(basic::Or);
NDFN_INSTANTIATE(basic::Not);
NDFN_INSTANTIATE(basic::IsNan);
NDFN_INSTANTIATE(basic::IsInf);
NDFN_INSTANTIATE(basic::IsFinite);
NDFN_INSTANTIATE(basic::Where);
NDFN_INSTANTIATE(basic::Min);
NDFN_INSTANTIATE(basic::Max);
NDFN_INSTANTIATE(basic::Clip);
NDFN_INSTANTIATE(basic::Abs);
NDFN_INSTANTIATE(basic::Sign);
NDFN_INSTANTIATE(basic::CopySign);
NDFN_INSTANTIATE(basic::Floor);
NDFN_INSTANTIATE(basic::Ceil);
NDFN_INSTANTIATE(basic::Trunc);
NDFN_INSTANTIATE(basic::Rint);
NDFN_INSTANTIATE(basic::Fma);
NDFN_INSTANTIATE(basic::Fmod);

}  // namespace ndfn::math
