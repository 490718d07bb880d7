// The kernel's recurrence in long double.
#include "math/families/harmonics/careful.hpp"

#include "math/core/complex/long_lane.hpp"
#include "math/families/harmonics/kernel_harmonics.hpp"
#include "math/precise/quad.hpp"

namespace ndfn::math::harmonics {
namespace {

// It takes about 5 ms there.
constexpr double highest_degree = 200'000;

}  // namespace

double careful_sph_legendre(double n, double m, double theta) {
  const Edges<LongLane> edges = edges_of<SphLegendre>(LongLane(n), LongLane(m), LongLane(theta));
  if (any(edges.settled)) return static_cast<double>(edges.value.value);
  if (n > highest_degree) return not_a_number;
  const quad::Real cosine = quad::cos(theta);
  const quad::Real sine = quad::sin(theta);
  const auto size = [](quad::Real a) { return a < 0 ? -a : a; };
  const Colatitude<LongLane> angle{
      as_twofold(size(sine)), as_twofold(sine * sine / (1 + size(cosine))), {cosine < 0}};
  return static_cast<double>(of_any_order<LongLane>(n, m, angle).value);
}

std::complex<double> careful_azimuthal(const double* args) {
  return as_result(ExactPhase::evaluate<LongLane>(args[0], args[1]));
}

}  // namespace ndfn::math::harmonics
