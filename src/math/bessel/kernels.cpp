#include "math/bessel/order01.hpp"
#include "math/bessel/whole_order.hpp"
#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(bessel::J0);
NDFN_INSTANTIATE(bessel::J1);
NDFN_INSTANTIATE(bessel::Y0);
NDFN_INSTANTIATE(bessel::Y1);
NDFN_INSTANTIATE(bessel::Jn);
NDFN_INSTANTIATE(bessel::Yn);

}  // namespace ndfn::math
