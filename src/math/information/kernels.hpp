// Every kernel of the family.
#pragma once

#include "math/information/boxcox.hpp"
#include "math/information/divergence.hpp"
#include "math/information/entropy.hpp"
#include "math/information/exprel.hpp"
#include "math/information/huber.hpp"
#include "math/information/kernel_list.hpp"
#include "math/information/logistic.hpp"
#include "math/information/sinc.hpp"
