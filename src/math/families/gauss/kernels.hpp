// Every kernel of the family.
#pragma once

#include "math/families/gauss/kernel_hyp2f1.hpp"
#include "math/families/gauss/kernel_hyperu.hpp"
#include "math/families/gauss/kernel_list.hpp"
#include "math/families/gauss/kernel_pbdv.hpp"
