#pragma once

#include "math/families/complex_erf/kernel_derivatives.hpp"
#include "math/families/complex_erf/kernel_erf.hpp"
#include "math/families/complex_erf/kernel_fresnel.hpp"
#include "math/families/complex_erf/kernel_list.hpp"
#include "math/families/complex_erf/kernel_voigt.hpp"
