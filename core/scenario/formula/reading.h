#pragma once

#include <optional>

#include "core/base/types.h"

namespace shoal {

// What a mechanism's readings.h builds on. That file lists what formulas and policies may know of it:
//
//   READING(name in formulas, Number or Vector, help, value)
//   INPUT(Observed::..., name in policies, which species have it, help, value)
//   ACTION(Chosen::..., name in policies, which species have it, help, direction; zero for a switch)
//
// The scenario's checks take the names from these lists, and core/mechanisms/list.cpp takes the values. A
// value is an expression of `const Senses& it`, and may use what the mechanism's NAME.h and readings.h
// declare. Which species have a signal is an expression of `scenario` and `species`.

class Senses;
struct Neighborhood;
struct Scenario;
struct Sighting;
struct Species;

}  // namespace shoal
