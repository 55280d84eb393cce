// Draws the pieces that turn. Each is painted once, in patches as they come into view, and those
// are laid on the canvas at its angle.
#pragma once

#include <map>

#include "game/playback/stage/stage.hpp"
#include "game/view/canvas.hpp"

namespace scree {

class TurningLayer {
 public:
  /// A piece's `cells` must never change.
  void paint(Canvas& canvas, const Camera& camera, std::span<const TurningPiece> pieces);
  /// Of the patches that are kept.
  std::size_t bytes() const { return bytes_; }

  static constexpr std::size_t mostBytes = std::size_t{64} << 20;

 private:
  /// The piece's cells, its place in the pattern, and the patch's corner in the sprite.
  using Key = std::pair<const Grid*, std::array<int, 4>>;

  struct Patch {
    /// Tells when the key's address may have gone to another grid.
    std::weak_ptr<const Grid> cells;
    Canvas pixels;
    bool drawn = true;
  };

  static std::size_t bytesOf(const Canvas& pixels);
  void forgetStale(double zoom);
  void paintPiece(Canvas& canvas, const Camera& camera, const TurningPiece& piece);
  /// It lasts until the next call.
  const Canvas& patchOf(const TurningPiece& piece, const Camera& camera, const Box& box);

  std::map<Key, Patch> patches_;
  /// The last patch for which there was no room.
  Canvas unkept_;
  std::size_t bytes_ = 0;
  double zoom_ = 0;
};

}  // namespace scree
