#pragma once

#include "math/families/complex_integrals/kernel_exponential.hpp"
#include "math/families/complex_integrals/kernel_hyperbolic.hpp"
#include "math/families/complex_integrals/kernel_lambert.hpp"
#include "math/families/complex_integrals/kernel_list.hpp"
