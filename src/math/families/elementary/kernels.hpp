// Every kernel of the family.
#pragma once

#include "math/families/elementary/kernel_degrees.hpp"
#include "math/families/elementary/kernel_exp.hpp"
#include "math/families/elementary/kernel_hyperbolic.hpp"
#include "math/families/elementary/kernel_hypot.hpp"
#include "math/families/elementary/kernel_inverse_hyperbolic.hpp"
#include "math/families/elementary/kernel_inverse_trig.hpp"
#include "math/families/elementary/kernel_list.hpp"
#include "math/families/elementary/kernel_log.hpp"
#include "math/families/elementary/kernel_logaddexp.hpp"
#include "math/families/elementary/kernel_pow.hpp"
#include "math/families/elementary/kernel_powm1.hpp"
#include "math/families/elementary/kernel_roots.hpp"
#include "math/families/elementary/kernel_trig.hpp"
