// The last checks on a riddle, which are too slow to make on every one.
#pragma once

#include "engine/daily/riddle.hpp"
#include "engine/world/effort.hpp"
#include "engine/world/level.hpp"

namespace scree::daily {

/// Whether neither luck nor hammering at one or two places wins it.
bool needsThought(const Scene& scene, const Riddle& riddle, Count& work);

/// Whether, by the engine itself, the level's solution wins and nothing shorter does.
bool hasTruePar(Level level, const Pulse& pulse);

}  // namespace scree::daily
