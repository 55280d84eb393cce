// A level as a still picture or a replay, drawn as the game draws it.
#pragma once

#include "engine/world/level.hpp"
#include "engine/world/motion.hpp"
#include "game/media/gif.hpp"

namespace scree {

/// A picture `width` pixels wide, in about the world's proportions.
glm::ivec2 pictureSize(Size world, int width);
/// Of the GIF of a painted ending.
glm::ivec2 filmSize(Size world);

/// The level at `position`, with its goals.
Canvas pictureOf(const Level& level, Position position, glm::ivec2 size, const Pulse& pulse = {});

/// What a replay does about taps that have no end in sight.
enum class IfEndless : bool { Throw, EndWhereTheyStop };

/// The level's moves from the start as a GIF, sped up if need be to last `seconds` at most.
/// `onProgress` is told how much is done, from 0 to 1.
std::string replayOf(const Level& level, glm::ivec2 size, double seconds, const Pulse& pulse = {},
                     const std::function<void(float)>& onProgress = {},
                     IfEndless ifEndless = IfEndless::Throw);

}  // namespace scree
