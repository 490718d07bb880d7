// Every kernel of the family.
#pragma once

#include "math/elementary/exp.hpp"
#include "math/elementary/hyperbolic.hpp"
#include "math/elementary/hypot.hpp"
#include "math/elementary/inverse_hyperbolic.hpp"
#include "math/elementary/inverse_trig.hpp"
#include "math/elementary/kernel_list.hpp"
#include "math/elementary/log.hpp"
#include "math/elementary/logaddexp.hpp"
#include "math/elementary/pow.hpp"
#include "math/elementary/roots.hpp"
#include "math/elementary/trig.hpp"
