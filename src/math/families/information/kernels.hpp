// Every kernel of the family.
#pragma once

#include "math/families/information/kernel_boxcox.hpp"
#include "math/families/information/kernel_divergence.hpp"
#include "math/families/information/kernel_entropy.hpp"
#include "math/families/information/kernel_exprel.hpp"
#include "math/families/information/kernel_huber.hpp"
#include "math/families/information/kernel_list.hpp"
#include "math/families/information/kernel_logistic.hpp"
#include "math/families/information/kernel_sinc.hpp"
