// Every kernel of the family.
#pragma once

#include "math/bessel/jinc.hpp"
#include "math/bessel/kernel_list.hpp"
#include "math/bessel/order01.hpp"
#include "math/bessel/real_order.hpp"
#include "math/bessel/slopes.hpp"
#include "math/bessel/spherical.hpp"
#include "math/bessel/whole_order.hpp"
