#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::noncentral {

// The logit is log(lower / upper), which is smooth enough for differences in the degrees of
// freedom. The last three are derivatives of the lower tail.
enum class Wanted { lower, upper, logit, density, curvature, in_noncentrality };

struct ChiSquare;
struct Marcum;
struct Fisher;
struct Student;

template <class Model, Wanted W>
struct Tail;
template <class Model>
struct Quantile;

template <class Model>
using Logit = Tail<Model, Wanted::logit>;
template <class Model>
using Density = Tail<Model, Wanted::density>;
template <class Model>
using Curvature = Tail<Model, Wanted::curvature>;
template <class Model>
using Shift = Tail<Model, Wanted::in_noncentrality>;

using Kernels =
    KernelList<Tail<ChiSquare, Wanted::lower>, Tail<ChiSquare, Wanted::upper>, Logit<ChiSquare>,
               Density<ChiSquare>, Curvature<ChiSquare>, Shift<ChiSquare>, Quantile<ChiSquare>,
               Tail<Marcum, Wanted::upper>, Logit<Marcum>, Density<Marcum>, Curvature<Marcum>,
               Shift<Marcum>, Tail<Fisher, Wanted::lower>, Logit<Fisher>, Density<Fisher>,
               Curvature<Fisher>, Shift<Fisher>, Quantile<Fisher>, Tail<Student, Wanted::lower>,
               Logit<Student>, Density<Student>, Curvature<Student>, Shift<Student>,
               Quantile<Student>>;

}  // namespace ndfn::math::noncentral
