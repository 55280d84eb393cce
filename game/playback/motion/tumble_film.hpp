// A tumble that the engine has recorded, as the picture shows it at any time between its frames.
#pragma once

#include <memory>

#include "engine/world/tumble_record.hpp"
#include "game/playback/stage/stage.hpp"

namespace scree {

/// Times are in frames of the record. It never changes, so keyframes share it.
class TumbleFilm {
 public:
  /// For this many frames after the last, the pieces fade into the cells that they have taken.
  static constexpr float framesToFade = 10;

  /// `picture` must be as it was before the tumble, since the pieces take their facets from it.
  TumbleFilm(std::shared_ptr<const TumbleRecord> record, const Grid& picture);

  struct Piece {
    const TumbleRecord::Track* track = nullptr;
    Pose pose;
    /// In cells and radians, for each second of the record.
    Vec velocity;
    double spin = 0;
  };
  struct Thrown {
    CellContents contents;
    Vec place;
    Vec velocity;
  };
  /// What is out of the grid.
  std::vector<Piece> piecesAt(float time) const;
  std::vector<Thrown> thrownAt(float time) const;
  /// The solid that a piece has over the middle of a cell; or the empty cell.
  CellContents contentsAt(std::span<const Piece> pieces, Point cell) const;

  /// `rate` is how many of its seconds pass in one.
  void show(float time, float rate, Air& air) const;

 private:
  struct Sprite {
    std::shared_ptr<const Grid> cells;
    /// Where its first cell was in the world.
    Point low;
  };

  const Sprite& spriteOf(const Piece& piece) const {
    return sprites_[static_cast<std::size_t>(piece.track - record_->tracks.data())];
  }

  std::shared_ptr<const TumbleRecord> record_;
  std::vector<Sprite> sprites_;
};

/// A place of the engine's, on the stage.
inline glm::vec2 onStage(Vec place) { return glm::vec2(place.x - 1, place.y - 1); }

}  // namespace scree
