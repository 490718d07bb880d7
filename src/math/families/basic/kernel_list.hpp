#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::basic {

using Kernels = KernelList<
    struct Negate, struct Add, struct Subtract, struct Multiply, struct Divide, struct Modulo,
    struct Less, struct LessOrEqual, struct Equal, struct Unequal, struct And, struct Or,
    struct Not, struct IsNan, struct IsInf, struct IsFinite, struct Where, struct Min, struct Max,
    struct Clip, struct Abs, struct Sign, struct CopySign, struct Floor, struct Ceil, struct Trunc,
    struct Rint, struct Fma, struct Fmod, struct Round, struct Fdim, struct Saturate,
    struct SignBit, struct Remainder, struct Logb, struct Ilogb, struct Ldexp, struct NextAfter,
    struct FloorDivide, struct Radians, struct Degrees, struct IsMissing, struct Coalesce,
    struct BitwiseAnd, struct BitwiseOr, struct BitwiseXor, struct LeftShift, struct RightShift,
    struct NextAfterFloat32, struct Identity, struct Zero, struct AngleOfReal, struct Stretches>;

// Those that a stretch may hold, with + - * / first. The rarer ones are left out, since each takes
// long to compile.
using CheapOperations =
    KernelList<Add, Subtract, Multiply, Divide, Negate, Less, LessOrEqual, Equal, Unequal, And, Or,
               Not, IsNan, IsFinite, IsMissing, Where, Coalesce, Min, Max, Abs, CopySign, Floor,
               Radians, Degrees, struct Root>;

}  // namespace ndfn::math::basic
