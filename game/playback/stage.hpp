// What playback shows at one moment. Places are in cells, from the world's bottom left corner.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "engine/world/move.hpp"

namespace scree {

inline glm::vec2 centreOf(Point cell) {
  return glm::vec2(cell.column.value, cell.height.value) - 0.5F;
}

/// A rock in the air.
struct Grain {
  glm::vec2 centre;
  Tint tint;
};

/// Cells that fall together.
struct Piece {
  /// Holds them, among others. The tint of a mineral in it is its entry in `Stage::sunk`.
  const Grid* cutout = nullptr;
  /// How far the cutout's cells began from their like in the world.
  glm::ivec2 offset{};
  const std::vector<Span>* spans = nullptr;
  float fallen = 0;
};

struct FlyingStick {
  glm::vec2 centre;
  float angle = 0;
  float heading = 1;
};

/// Something that has just happened, for dust and sound.
struct Cue {
  enum class Kind : std::uint8_t { Throw, Shatter, Clank, Thud, Impact, Blocked, Paint };
  Kind kind = Kind::Throw;
  glm::vec2 at{};
  /// The heading of a stick, or the cells of a piece that landed.
  float amount = 0;
};

struct Stage {
  explicit Stage(Size size)
      : resting(Grid::withTracking(Grid(size))),
        sunk(static_cast<std::size_t>(resting.indexCount()), Use::Sparse) {}

  /// The world without what is in the air.
  Grid resting;
  /// How far each mineral has been seen to fall, so that its facets go with it.
  ZeroedBuffer<Tint> sunk;
  std::vector<Grain> grains;
  std::vector<Piece> pieces;
  std::vector<FlyingStick> sticks;

  // Since the last frame.
  std::vector<Cue> cues;
  Count rocksLanded = 0;
  /// Where something last came to rest or broke.
  std::optional<glm::vec2> action;

  void cue(Cue::Kind kind, glm::vec2 at, float amount = 0) {
    constexpr std::size_t mostInAFrame = 96;
    if (cues.size() < mostInAFrame) cues.push_back({kind, at, amount});
  }
};

/// A stretch of motion that ends by writing its result to the stage.
class Act {
 public:
  virtual ~Act() = default;
  /// Brings the stage up to `now`, which never goes back. Returns whether the act is over.
  virtual bool perform(double now, Stage& stage) = 0;
  virtual std::size_t bytes() const = 0;
};

}  // namespace scree
