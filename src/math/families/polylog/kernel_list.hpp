#pragma once

#include "math/kernel/block_kernel.hpp"

namespace ndfn::math::polylog {

// polylog(s, x) is Li_s(x), and fermi_dirac(j, m) is -Li_(j + 1)(-e^m).
enum class Form { polylog, fermi_dirac };

// A derivative in the last argument; or the function less its first term where that is most of it,
// for differences in the order.
enum class Wanted { value, first, second, varying };

template <Form F, Wanted W>
struct Polylog;

using Kernels =
    KernelList<Polylog<Form::polylog, Wanted::value>, Polylog<Form::polylog, Wanted::first>,
               Polylog<Form::polylog, Wanted::second>, Polylog<Form::polylog, Wanted::varying>,
               Polylog<Form::fermi_dirac, Wanted::value>, Polylog<Form::fermi_dirac, Wanted::first>,
               Polylog<Form::fermi_dirac, Wanted::second>,
               Polylog<Form::fermi_dirac, Wanted::varying>>;

}  // namespace ndfn::math::polylog
