#pragma once

#include "math/families/complex_bessel/kernel_airy.hpp"
#include "math/families/complex_bessel/kernel_forms.hpp"
#include "math/families/complex_bessel/kernel_list.hpp"
