// Every kernel of the family.
#pragma once

#include "math/bessel/kernel_list.hpp"
#include "math/bessel/order01.hpp"
#include "math/bessel/whole_order.hpp"
