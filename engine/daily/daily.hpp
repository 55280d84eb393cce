// A puzzle for each date, the same for everyone. docs/daily.md says how it is made.
#pragma once

#include <chrono>

#include "engine/world/effort.hpp"
#include "engine/world/level.hpp"

namespace scree {

/// Throws InputError unless `date` is a day of the years 0 to 9999.
///
/// A date's puzzle never changes, so neither may any drawing, number or order of draws in this
/// folder.
Level dailyPuzzle(std::chrono::year_month_day date, const Pulse& pulse = {});

}  // namespace scree
