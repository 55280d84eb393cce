#include "game/playback/steering/keyframe.hpp"

namespace scree {

std::size_t Keyframe::bytes(const Keyframe* other) const {
  const auto sizeOf = [](const auto& list) { return list.size() * sizeof list.front(); };
  std::size_t total = sizeof *this + sizeOf(resting) + sizeOf(movingGrains) + sizeOf(waiting) +
                      sizeOf(flux) + sizeOf(held) + liquids.bytes() + sizeOf(fire.unlit) +
                      sizeOf(fire.planned) + sizeOf(reactions);
  for (const std::vector<MovingGrain>& row : movingGrains) total += sizeOf(row);
  for (const Body& body : bodies)
    total += sizeof body + sizeOf(body.spans) + sizeOf(body.feet) + sizeOf(body.heads);
  const bool comparable = other != nullptr && other->size == size;
  for (std::size_t tile = 0; tile < resting.size(); ++tile) {
    if (resting[tile] && !(comparable && resting[tile] == other->resting[tile]))
      total += resting[tile]->bytes();
  }
  return total;
}

}  // namespace scree
