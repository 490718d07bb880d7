// Every kernel of the family.
#pragma once

#include "math/families/gamma/kernel_factorial.hpp"
#include "math/families/gamma/kernel_list.hpp"
#include "math/families/gamma/kernel_logarithm.hpp"
#include "math/families/gamma/kernel_polygamma.hpp"
#include "math/families/gamma/kernel_ratios.hpp"
