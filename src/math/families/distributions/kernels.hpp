// Every kernel of the family.
#pragma once

#include "math/families/distributions/kernel_distributions.hpp"
#include "math/families/distributions/kernel_gamma_rate.hpp"
#include "math/families/distributions/kernel_kolmogorov.hpp"
#include "math/families/distributions/kernel_list.hpp"
#include "math/families/distributions/kernel_log_tails.hpp"
