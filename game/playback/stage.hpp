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

/// A grain in the air.
struct Grain {
  glm::vec2 centre;
  CellContents contents;
};

/// Cells that fall together.
struct Piece {
  /// Holds them, among others. The tint of a rigid cell in it is its entry in `Stage::sunk`.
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
  /// What was struck, or landed.
  Cell material = Cell::Empty;
};

struct Stage {
  explicit Stage(Size size)
      : resting(Grid::withTracking(Grid(size))),
        sunk(static_cast<std::size_t>(resting.indexCount()), Use::Sparse) {}

  /// The world without what is in the air.
  Grid resting;
  /// How far each rigid cell has been seen to fall, so that its facets go with it.
  ZeroedBuffer<Tint> sunk;
  std::vector<Grain> grains;
  std::vector<Piece> pieces;
  std::vector<FlyingStick> sticks;

  // Since the last frame.
  std::vector<Cue> cues;
  Count rocksLanded = 0;
  /// Where something last came to rest or broke.
  std::optional<glm::vec2> action;

  void clearAir() {
    grains.clear();
    pieces.clear();
    sticks.clear();
  }
  void cue(Cue::Kind kind, glm::vec2 at, float amount = 0, Cell material = Cell::Empty) {
    constexpr std::size_t mostInAFrame = 96;
    if (cues.size() < mostInAFrame) cues.push_back({kind, at, amount, material});
  }
};

/// A stretch of motion that ends by writing its result to the stage.
class Animation {
 public:
  virtual ~Animation() = default;
  /// Brings the stage up to `now`, which never goes back. Returns whether it is over.
  virtual bool perform(double now, Stage& stage) = 0;
  virtual std::size_t bytes() const = 0;
};

}  // namespace scree
