// Every kernel of the family.
#pragma once

#include "math/gamma/factorial.hpp"
#include "math/gamma/kernel_list.hpp"
#include "math/gamma/logarithm.hpp"
#include "math/gamma/polygamma.hpp"
#include "math/gamma/ratios.hpp"
