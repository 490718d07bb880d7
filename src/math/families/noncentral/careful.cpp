// The kernels' methods in long double. A derivative in the degrees of freedom comes from
// differences of the logit.
#include "math/families/noncentral/careful.hpp"

#include "math/families/noncentral/careful_central.hpp"
#include "math/families/noncentral/kernel_regions.hpp"
#include "math/families/summation/careful_differences.hpp"

namespace ndfn::math::noncentral {
namespace {

using LongPoint = Point<LongLane>;

// Beyond this a value can take most of a millisecond, so differences get fewer attempts.
constexpr LongDouble slow_noncentrality = 500;
constexpr LongDouble farthest_root = 0x1p2400L;
// The rounding of a root changes the logit by 2^-63 of its rate.
constexpr LongDouble most_resolved_rate = 0x1p24L;

template <class Model, Lanes V>
Point<V> point_of(const double* args) {
  if constexpr (Model::arity == 4) {
    return Model::template point<V>(args[0], args[1], args[2], args[3]);
  } else {
    return Model::template point<V>(args[0], args[1], args[2]);
  }
}

template <class Model>
bool has_nan(const double* args) {
  return std::any_of(args, args + Model::arity, [](double arg) { return std::isnan(arg); });
}

// With a boundless number in the place of infinite degrees of freedom.
template <class Model>
LongPoint finite_point(const double* args) {
  LongPoint at = point_of<Model, LongLane>(args);
  for (LongLane* df : {&at.df, &at.second_df}) *df = std::fmin(df->value, 0x1p2400L);
  return at;
}

template <class Model>
Found<LongLane> found_at(const LongPoint& at, Wanted wanted = Wanted::logit) {
  return Model::solve(nullptr, at, floors_for<LongLane>(wanted), Mask<LongLane>{true});
}

// The lower tail starts as a power of x. Where that is the order of the derivative or one less, a
// vanishing x gives the limit.
template <class Model>
LongDouble derivative_at_zero(Wanted wanted, LongPoint at) {
  const LongDouble power = std::is_same_v<Model, Marcum> ? at.df.value : at.df.value / 2;
  const int order = wanted == Wanted::density ? 1 : 2;
  if (power > order) return 0;
  if (!is_whole(power)) return order == 2 && power < 1 ? -infinity : infinity;
  at.x = 0x1p-3000L;
  return part_of(found_at<Model>(at), wanted).value;
}

// `function` takes the degrees of freedom d. The t and F distributions have limits as d grows, and
// are smooth in 1 / d from about `scale` on.
template <class Function>
LongDouble towards_limit(Function function, LongDouble df, LongDouble scale,
                         summation::Steps steps) {
  if (df < 64 * scale)
    return summation::differenced([&](LongDouble move) { return function(df + move); }, steps);
  steps.first = 1 / (64 * scale);
  steps.most = 1;
  steps.amplitude *= df * df;
  const auto at_inverse = [&](LongDouble move) { return function(1 / (1 / df + move)); };
  return -summation::differenced_forwards(at_inverse, steps) / df / df;
}

// The chi-square distribution is smooth through d = 0, where it is noncentral.
template <class Function>
LongDouble through_zero(Function function, LongDouble df, LongDouble nc, summation::Steps steps) {
  const auto moved = [&](LongDouble move) { return function(df + move); };
  if (df > 1 || nc < slow_noncentrality) {
    const LongDouble found = summation::differenced(moved, steps);
    if (!std::isnan(found) || df > 1) return found;
  }
  steps.first = std::fmax(std::sqrt(nc), 1) / 128;
  steps.most = infinity;
  return summation::differenced_forwards(moved, steps);
}

// Only the mass between 0 and a small t changes, which Gauss's rule of three points gives.
template <class Density>
LongDouble mass_up_to(LongDouble t, Density density) {
  const LongDouble node = std::sqrt(0.15L);
  return t * (5 * (density(0.5L - node) + density(0.5L + node)) + 8 * density(0.5L)) / 18;
}

template <class Model>
LongDouble logit_derivative(In argument, const LongPoint& at) {
  const auto member = argument == In::df ? &LongPoint::df : &LongPoint::second_df;
  const LongDouble df = (at.*member).value;
  if (df > 0x1p2000L) return 0;
  constexpr bool is_student = std::is_same_v<Model, Student>;
  const auto part_at = [&](Wanted wanted, LongDouble moved, LongDouble share) {
    LongPoint there = at;
    there.*member = moved;
    there.x = at.x * share;
    return part_of(found_at<Model>(there), wanted).value;
  };
  // These two change sign.
  constexpr bool has_amplitude = is_student || std::is_same_v<Model, Fisher>;
  const LongDouble nc = std::fabs(at.nc.value);
  const LongDouble t = is_student ? std::fmin(std::fabs(at.x.value) * (1 + nc), 1) : 1;
  const LongDouble size = is_student || std::is_same_v<Model, Marcum> ? nc * nc : nc;
  const LongDouble other_df = (argument == In::df ? at.second_df : at.df).value;
  const LongDouble scale = 16 + size + (is_student ? at.x.value * at.x.value : other_df);
  summation::Steps steps{std::fmin(df, has_amplitude ? df : 4 * std::sqrt(df)) / 128,
                         df / 32,
                         size < slow_noncentrality ? 3 : 2,
                         0x1p-62L,
                         8,
                         has_amplitude ? t / ((1 + df) * (1 + df)) : 0};
  if (is_student && t < 0x1p-6L * std::sqrt(std::fmin(df, 1))) {
    const LongDouble mass = found_at<Model>(at).tail.times(1).value;
    const auto changing = [&](LongDouble moved) {
      const auto density = [&](LongDouble share) { return part_at(Wanted::density, moved, share); };
      return mass_up_to(at.x.value, density) / (mass * (1 - mass));
    };
    steps.least_size = 0;
    return towards_limit(changing, df, scale, steps);
  }
  const auto logit = [&](LongDouble moved) { return part_at(Wanted::logit, moved, 1); };
  if (has_amplitude) return towards_limit(logit, df, scale, steps);
  return (std::is_same_v<Model, Marcum> ? 2 : 1) * through_zero(logit, df, size, steps);
}

// Beside the median of a t distribution that is nearly central, the lower tail is a straight line.
std::optional<LongDouble> nearly_central_median(LongPoint at, LongDouble p) {
  constexpr LongDouble small = 0x1p-30L;
  if (std::fabs(at.nc.value) > small || std::fabs(p - 0.5L) > small) return std::nullopt;
  at.x = 0;
  const LongDouble density = part_of(found_at<Student>(at), Wanted::density).value;
  const LongDouble t = (p - 0.5L + at.nc.value * over_root_two_pi<LongLane>().value) / density;
  return t * t < small * small * std::fmin(at.df.value, 1) ? std::optional(t) : std::nullopt;
}

template <class Model>
LongDouble root_at(const LongPoint& at) {
  if constexpr (std::is_same_v<Model, Student>) {
    if (const auto t = nearly_central_median(at, at.x.value)) return *t;
  }
  const auto [x, error] =
      root_of_tail<Model>(nullptr, at, at.x, LongLane(farthest_root), Mask<LongLane>{true});
  const bool is_out_of_range =
      std::fabs(std::log(std::fabs(x.value))) > 750 + error.value * 0x1p-60L &&
      (Model::least_x == 0 || std::fabs(x.value) > 1);
  return error.value < 0x1p23L || is_out_of_range ? x.value : not_a_number;
}

}  // namespace

template <class Model>
double Careful<Model>::tail(Wanted wanted, const double* args) {
  if (has_nan<Model>(args)) return not_a_number;
  const Point<LongLane> given = point_of<Model, LongLane>(args);
  if (const auto [lower, settled] = Model::edges(given); any(settled)) {
    const auto value = static_cast<double>(lower.value);
    if (wanted == Wanted::lower || std::isnan(value)) return value;
    if (wanted == Wanted::upper) return 1 - value;
    if (wanted == Wanted::logit) return (value - 0.5) * infinity;
    const bool starts = wanted != Wanted::in_noncentrality && given.x.value == 0 &&
                        std::isfinite((given.nc + given.df).value);
    return starts
               ? static_cast<double>(derivative_at_zero<Model>(wanted, finite_point<Model>(args)))
               : 0;
  }
  return static_cast<double>(
      part_of(found_at<Model>(finite_point<Model>(args), wanted), wanted).value);
}

template <class Model>
double Careful<Model>::tail_in(In argument, const double* args) {
  if (const auto [lower, settled] = Model::edges(point_of<Model, LongLane>(args)); any(settled))
    return static_cast<double>(lower.value * 0);
  const LongPoint at = finite_point<Model>(args);
  // There it is Phi(-nc) whatever the degrees of freedom are.
  if (at.x.value == 0) return 0;
  const LongDouble mass = found_at<Model>(at).tail.times(1).value;
  if (mass <
      0x1p-1120L * std::fmin(std::fmin(at.df.value, Model::arity == 4 ? at.second_df.value : 1), 1))
    return 0;
  return static_cast<double>(mass * (1 - mass) * logit_derivative<Model>(argument, at));
}

template <class Model>
double Careful<Model>::quantile(const double* args) {
  if (has_nan<Model>(args)) return not_a_number;
  if (const auto [x, settled] = quantile_edges<Model>(point_of<Model, LongLane>(args));
      any(settled))
    return static_cast<double>(x.value);
  return static_cast<double>(root_at<Model>(finite_point<Model>(args)));
}

// They follow from the lower tail F: x_p = 1 / F_x, and x_a = -F_a / F_x for any other argument.
template <class Model>
double Careful<Model>::quantile_in(In argument, const double* args) {
  LongPoint at = finite_point<Model>(args);
  const LongDouble p = at.x.value;
  const auto [edge, settled] = quantile_edges<Model>(point_of<Model, LongLane>(args));
  if (any(settled) && (std::isnan(edge.value) || p != 0.5L || std::isinf(edge.value))) {
    if (std::isnan(edge.value) || (p > 0 && p < 1) || argument == In::x_twice) return not_a_number;
    if (argument != In::x) return 0;
    return std::isinf(edge.value)
               ? infinity
               : static_cast<double>(1 / derivative_at_zero<Model>(Wanted::density, at));
  }
  const LongDouble x = root_at<Model>(at);
  // Beyond the limit, the derivatives have overflowed or vanished with the root.
  const LongDouble least = Model::least_x == 0 ? 1 / farthest_root : -farthest_root;
  if (std::isnan(x)) return not_a_number;
  at.x = std::clamp(x, least, farthest_root);
  const Found<LongLane> found = found_at<Model>(at);
  const LongDouble rate = (found.rate / (1 - found.tail.times(1))).value;
  if (!(rate * std::fabs(at.x.value) < most_resolved_rate)) return not_a_number;
  const LongDouble in_p = 1 / (p * (1 - p) * rate);
  if (argument == In::x) return static_cast<double>(in_p);
  if (argument == In::x_twice) return static_cast<double>(-found.slope.value * in_p * in_p);
  if (argument == In::nc) return static_cast<double>(found.shift.value);
  if (x == 0 || (Model::least_x == 0 && x <= least)) return 0;
  return static_cast<double>(-logit_derivative<Model>(argument, at) / rate);
}

template struct Careful<ChiSquare>;
template struct Careful<Fisher>;
template struct Careful<Student>;
template double Careful<Marcum>::tail(Wanted, const double*);
template double Careful<Marcum>::tail_in(In, const double*);

}  // namespace ndfn::math::noncentral
