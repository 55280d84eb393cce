#include "game/view/turning_layer.hpp"

#include <utility>

#include "game/view/piece_pose.hpp"
#include "game/view/piece_sprite.hpp"

namespace scree {
namespace {

/// A place in a sprite, in whole numbers, so that each pixel falls to exactly one patch.
using FinePlace = glm::vec<2, std::int64_t>;
constexpr int fineBits = 24;

FinePlace finely(glm::dvec2 place) { return glm::round(place * double{1 << fineBits}); }

/// `patch` has the pixels of `box`. Its last row and column are those of the next patches, and are
/// only blended with.
void layPatch(Canvas& canvas, const PiecePose& pose, const Canvas& patch, const Box& box,
              unsigned weight) {
  const Box target = pose.onCanvas(box).clipped(canvas.bounds());
  const glm::dvec2 first = pose.inSprite(glm::dvec2(0.5, 0.5));
  const FinePlace right = finely(pose.inSprite(glm::dvec2(1.5, 0.5)) - first);
  const FinePlace down(-right.y, right.x);
  const FinePlace origin = finely(first - 0.5) - finely(box.low);
  const glm::vec<2, std::uint64_t> end = finely(box.size() - 1);
  const auto part = [](std::int64_t fine) {
    return static_cast<unsigned>(fine >> (fineBits - 8)) & 255;
  };
  const int pitch = patch.size().x;
  for (int y = target.low.y; y < target.high.y; ++y) {
    Colour* const pixels = canvas.row(y);
    FinePlace at = origin + down * std::int64_t{y} + right * std::int64_t{target.low.x};
    for (int x = target.low.x; x < target.high.x; ++x, at += right) {
      if (static_cast<std::uint64_t>(at.x) >= end.x || static_cast<std::uint64_t>(at.y) >= end.y)
        continue;
      const Colour* const upper =
          patch.row(static_cast<int>(at.y >> fineBits)) + (at.x >> fineBits);
      const Colour* const lower = upper + pitch;
      if ((upper[0] | upper[1] | lower[0] | lower[1]) == 0) continue;
      const Colour colour = mixed(mixed(upper[0], upper[1], part(at.x)),
                                  mixed(lower[0], lower[1], part(at.x)), part(at.y));
      pixels[x] =
          colour >= opaque && weight == 256 ? colour : over(scaled(colour, weight), pixels[x]);
    }
  }
}

}  // namespace

std::size_t TurningLayer::bytesOf(const Canvas& pixels) {
  return sizeof(Key) + sizeof(Patch) + pixels.pixels().size() * sizeof(Colour);
}

/// What is out of view is kept only while there is plenty of room.
void TurningLayer::forgetStale(double zoom) {
  const bool zoomed = std::exchange(zoom_, zoom) != zoom;
  const bool crowded = bytes_ > mostBytes / 2;
  for (auto entry = patches_.begin(); entry != patches_.end();) {
    Patch& patch = entry->second;
    const bool drawn = std::exchange(patch.drawn, false);
    const bool stale = zoomed || patch.cells.expired() || (crowded && !drawn);
    if (stale) bytes_ -= bytesOf(patch.pixels);
    entry = stale ? patches_.erase(entry) : std::next(entry);
  }
}

const Canvas& TurningLayer::patchOf(const TurningPiece& piece, const Camera& camera,
                                    const Box& box) {
  const Key key{piece.cells.get(), {piece.pattern.x, piece.pattern.y, box.low.x, box.low.y}};
  if (const auto kept = patches_.find(key); kept != patches_.end()) {
    kept->second.drawn = true;
    return kept->second.pixels;
  }
  Canvas pixels = paintSprite(piece, camera, box);
  if (bytes_ + bytesOf(pixels) > mostBytes) return unkept_ = std::move(pixels);
  bytes_ += bytesOf(pixels);
  return patches_.emplace(key, Patch{piece.cells, std::move(pixels)}).first->second.pixels;
}

void TurningLayer::paintPiece(Canvas& canvas, const Camera& camera, const TurningPiece& piece) {
  const PiecePose pose(piece, camera);
  const Box& sprite = pose.sprite();
  const Box seen = pose.inSprite(canvas.bounds()).clipped(sprite);
  if (seen.empty()) return;
  // From afar, a patch is kept to about a thousand cells across.
  const int side = std::clamp(static_cast<int>(1024 * camera.zoom()), 1, 96);
  const glm::ivec2 first = sprite.low + (seen.low - sprite.low) / side * side;
  for (glm::ivec2 low = first; low.y < seen.high.y; low.y += side) {
    for (low.x = first.x; low.x < seen.high.x; low.x += side) {
      const Box box = Box{low, low + side + 1}.clipped(sprite);
      if (pose.onCanvas(box).clipped(canvas.bounds()).empty()) continue;
      const Canvas& patch = patchOf(piece, camera, box);
      if (!patch.pixels().empty()) layPatch(canvas, pose, patch, box, weightOf(piece.opacity));
    }
  }
}

void TurningLayer::paint(Canvas& canvas, const Camera& camera,
                         std::span<const TurningPiece> pieces) {
  forgetStale(camera.zoom());
  for (const TurningPiece& piece : pieces) paintPiece(canvas, camera, piece);
}

}  // namespace scree
