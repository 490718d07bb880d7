#pragma once

#include "math/families/complex_elementary/kernel_arithmetic.hpp"
#include "math/families/complex_elementary/kernel_exp.hpp"
#include "math/families/complex_elementary/kernel_inverse.hpp"
#include "math/families/complex_elementary/kernel_list.hpp"
#include "math/families/complex_elementary/kernel_log.hpp"
#include "math/families/complex_elementary/kernel_pow.hpp"
