// A stage is all that is drawn and heard of the world in one frame. Places are in cells, from the
// bottom left corner of the world.
#pragma once

#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "engine/world/grid.hpp"
#include "engine/world/move.hpp"
#include "game/playback/stage/corrections.hpp"

namespace scree {

inline glm::vec2 centreOf(Point cell) {
  return glm::vec2(cell.column.value, cell.height.value) - 0.5F;
}

/// The sides of a cell that face something else.
enum Edge : std::uint8_t { TopEdge = 1, RightEdge = 2, BottomEdge = 4, LeftEdge = 8 };

/// A grain on the move. It has a cell to itself, and is drawn on its way there.
struct Grain {
  std::uint16_t column = 0;
  std::uint16_t height = 0;
  CellContents contents;
  /// From the cell back to where it is drawn, in 127ths.
  std::int8_t lagAcross = 0;
  std::int8_t lagUp = 0;
  std::uint8_t edges = 0;

  Point cell() const { return pointAt(column, height); }
  glm::vec2 centre() const { return centreOf(cell()) + glm::vec2(lagAcross, lagUp) / 127.0F; }
};

/// Cells that fall together, drawn `lag` of a row above their place.
struct Piece {
  std::vector<Span> spans;
  float lag = 0;
};

/// A piece that turns, drawn from its own cells.
struct TurningPiece {
  /// A tracked grid that holds only the piece, with any grains and liquid that it carries.
  std::shared_ptr<const Grid> cells;
  /// Added to a cell's column and height in `cells`, gives its place in its material's pattern.
  glm::ivec2 pattern{};
  /// Where the bottom left corner of `cells` is on the stage, and the cosine and sine of its turn
  /// about that corner, anticlockwise.
  glm::vec2 corner{};
  glm::vec2 turn{1, 0};
  /// Below 1 while it fades into the cells in which it has landed.
  float opacity = 1;
};

/// A grain or drop that has been thrown. It has no cell. Velocity in cells a second.
struct Speck {
  glm::vec2 place;
  glm::vec2 velocity;
  CellContents contents;
};

struct FlyingStick {
  glm::vec2 centre;
  float angle = 0;
  float heading = 1;
  Stick::Kind kind;
};

/// Liquid in one column, between two heights.
struct Layer {
  int column = 0;
  float low = 0;
  float high = 0;
  Cell liquid = Cell::Empty;
  float foam = 0;
  bool falling = false;
};

struct Droplet {
  glm::vec2 place;
  glm::vec2 velocity;
  float volume = 0;
  Cell liquid = Cell::Empty;
  /// The column that it falls in. Its `place` may be a little to the side.
  int column = 0;
};

struct Flame {
  Point cell;
  /// Seconds since it caught.
  float age = 0;
  /// Empty where it is some liquid.
  Cell fuel = Cell::Empty;
};

/// Something that has just happened, for dust and sound.
struct Cue {
  enum class Kind : std::uint8_t {
    Throw,
    Shatter,
    /// A heavy stick bites. The amount is its heading times its size.
    Smash,
    Clank,
    Thud,
    Impact,
    Blocked,
    Paint,
    Splash,
    Steam,
    Fizz,
    /// A reaction with no heat in it has left this solid: something grows, freezes or sets.
    Grow,
    Blast,
    /// A piece is about to topple. The amount is its cells.
    Creak,
    /// A brittle piece breaks. The amount is its cells.
    Crash
  };

  Kind kind = Kind::Throw;
  glm::vec2 at{};
  /// The heading of a stick, the cells of a piece that landed, or the radius of a blast.
  float amount = 0;
  /// What was struck, or landed.
  Cell material = Cell::Empty;
  Dye dye = Dye::None;
};

/// What has happened since the last frame.
struct Happenings {
  std::vector<Cue> cues;
  Count rocksLanded = 0;
  /// How much liquid has been heard to move.
  float rushing = 0;
  /// Where something last came to rest or broke.
  std::optional<glm::vec2> action;
  /// The reactions that have been shown, by their places in the table, once each.
  std::vector<std::size_t> reactions;

  void noteReaction(std::size_t reaction) {
    if (std::ranges::count(reactions, reaction) == 0) reactions.push_back(reaction);
  }
  void cue(Cue::Kind kind, glm::vec2 at, float amount = 0, Cell material = Cell::Empty,
           Dye dye = Dye::None) {
    constexpr std::size_t mostInAFrame = 96;
    if (cues.size() < (kind == Cue::Kind::Blast || kind == Cue::Kind::Crash ? 2 : 1) * mostInAFrame)
      cues.push_back({kind, at, amount, material, dye});
  }
};

/// What is in the air.
struct Air {
  std::vector<Grain> grains;
  /// Of millions of grains, one in each square of this side stands for the rest.
  int grainSide = 1;
  std::vector<Piece> pieces;
  std::vector<TurningPiece> turning;
  std::vector<Speck> specks;
  std::vector<FlyingStick> sticks;
  /// While anything moves, the liquids are here and not in the grid. By columns, lowest first.
  std::vector<Layer> layers;
  std::vector<Droplet> spray;
  std::vector<Flame> flames;
  /// Seconds of motion so far, for what flickers and drifts.
  float clock = 0;
};

struct Stage : Air, Happenings {
  Stage(Size size, const MaterialTable& table) : resting(Grid::withTracking(Grid(size, table))) {}

  const MaterialTable& materials() const { return resting.materials(); }

  /// The world without its moving grains. The tint of a rigid cell is how far it has been seen to
  /// fall, so that its facets go with it.
  Grid resting;
  /// In a world of large cells the pieces are here, to be drawn between rows. In any other this is
  /// absent, and they are in `resting`.
  std::optional<Grid> lifted;
  Taps taps;
  Corrections corrections;

  /// What rests in a cell, or the moving liquid that covers its middle.
  Cell materialAt(Point cell) const {
    if (resting[cell] != Cell::Empty) return resting[cell];
    const float middle = centreOf(cell).y;
    for (const Layer& layer :
         std::ranges::equal_range(layers, cell.column.value, {}, &Layer::column)) {
      if (layer.low <= middle && middle < layer.high) return layer.liquid;
    }
    return Cell::Empty;
  }

  /// The cells at rest, with every pool that is stirring.
  Grid withoutWhatIsInTheAir() const;
};

/// Whether a world is small enough for a step of one row to be seen as a jerk.
constexpr bool liftsPieces(Size world) { return world.cells() <= 120'000; }

}  // namespace scree
