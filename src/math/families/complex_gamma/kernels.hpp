#pragma once

#include "math/families/complex_gamma/kernel_digamma.hpp"
#include "math/families/complex_gamma/kernel_gamma.hpp"
#include "math/families/complex_gamma/kernel_list.hpp"
#include "math/families/complex_gamma/kernel_loggamma.hpp"
#include "math/families/complex_gamma/kernel_zeta.hpp"
