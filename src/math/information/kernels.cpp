#include "math/information/kernels.hpp"

#include "math/instantiate.hpp"

namespace ndfn::math {

NDFN_INSTANTIATE(information::Expit);
NDFN_INSTANTIATE(information::LogExpit);
NDFN_INSTANTIATE(information::Logit);
NDFN_INSTANTIATE(information::Exprel);
NDFN_INSTANTIATE(information::Sinc);
NDFN_INSTANTIATE(information::Entr);
NDFN_INSTANTIATE(information::Xlogy);
NDFN_INSTANTIATE(information::Xlog1py);
NDFN_INSTANTIATE(information::RelEntr);
NDFN_INSTANTIATE(information::KlDiv);
NDFN_INSTANTIATE(information::Boxcox);
NDFN_INSTANTIATE(information::InvBoxcox);
NDFN_INSTANTIATE(information::Huber);
NDFN_INSTANTIATE(information::PseudoHuber);
NDFN_INSTANTIATE(information::ExprelSlope);
NDFN_INSTANTIATE(information::SincSlope);
NDFN_INSTANTIATE(information::LogRatio);
NDFN_INSTANTIATE(information::RelEntrSlope);
NDFN_INSTANTIATE(information::BoxcoxLmbdaSlope);
NDFN_INSTANTIATE(information::InvBoxcoxSlope);

}  // namespace ndfn::math
