// Every kernel of the family.
#pragma once

#include "math/families/bessel/kernel_any_order.hpp"
#include "math/families/bessel/kernel_derivatives.hpp"
#include "math/families/bessel/kernel_jinc.hpp"
#include "math/families/bessel/kernel_list.hpp"
