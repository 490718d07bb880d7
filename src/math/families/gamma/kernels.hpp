// Every kernel of the family.
#pragma once

#include "math/families/gamma/kernel_any_ratio.hpp"
#include "math/families/gamma/kernel_derivatives.hpp"
#include "math/families/gamma/kernel_factorial.hpp"
#include "math/families/gamma/kernel_list.hpp"
#include "math/families/gamma/kernel_logarithm.hpp"
#include "math/families/gamma/kernel_polygamma.hpp"
