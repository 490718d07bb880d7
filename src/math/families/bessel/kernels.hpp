// Every kernel of the family.
#pragma once

#include "math/families/bessel/kernel_derivatives.hpp"
#include "math/families/bessel/kernel_jinc.hpp"
#include "math/families/bessel/kernel_list.hpp"
#include "math/families/bessel/kernel_order01.hpp"
#include "math/families/bessel/kernel_real_order.hpp"
#include "math/families/bessel/kernel_spherical.hpp"
#include "math/families/bessel/kernel_whole_order.hpp"
