#pragma once

#include "math/families/modified_bessel/forms.hpp"
#include "math/kernel/block_kernel.hpp"
#include "math/precise/part.hpp"

namespace ndfn::math::modified_bessel {

template <Kind K, Form F, Part P>
struct Derivative;
template <Kind K>
struct SphericalDerivative;
template <class K>
struct Estimated;

template <Kind K, Form F>
using InVariable = Derivative<K, F, Part::in_variable>;
template <Kind K, Form F>
using InOrder = Derivative<K, F, Part::in_parameter>;

using Kernels = KernelList<
    struct I0, struct I1, struct I0e, struct I1e, struct K0, struct K1, struct K0e, struct K1e,
    struct Kn, struct Iv, struct Ive, struct Kv, struct Kve, struct SphericalIn, struct SphericalKn,
    struct LogIv, struct LogKv, struct I0eDerivative, struct I1eDerivative,
    Estimated<InVariable<Kind::i, Form::plain>>, Estimated<InVariable<Kind::i, Form::scaled>>,
    Estimated<InVariable<Kind::k, Form::plain>>, Estimated<InVariable<Kind::k, Form::scaled>>,
    Estimated<SphericalDerivative<Kind::i>>, Estimated<SphericalDerivative<Kind::k>>,
    InVariable<Kind::i, Form::logarithm>, InVariable<Kind::k, Form::logarithm>,
    InOrder<Kind::i, Form::plain>, InOrder<Kind::i, Form::scaled>,
    InOrder<Kind::i, Form::logarithm>, InOrder<Kind::k, Form::plain>,
    InOrder<Kind::k, Form::scaled>, InOrder<Kind::k, Form::logarithm>>;

}  // namespace ndfn::math::modified_bessel
