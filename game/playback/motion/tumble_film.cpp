#include "game/playback/motion/tumble_film.hpp"

#include <algorithm>

namespace scree {
namespace {

/// A piece lies still until the frame before its next key.
TumbleFilm::Piece pieceOf(const TumbleRecord::Track& track, float time) {
  using Key = TumbleRecord::Track::Key;
  const auto next = std::ranges::upper_bound(track.keys, static_cast<int>(time), {}, &Key::frame);
  const Key& last = next[-1];
  if (next == track.keys.end() || static_cast<float>(next->frame - 1) > time)
    return {&track, {track.centre, last.place, last.turn}, {}};
  const double share = time - static_cast<float>(next->frame - 1);
  const Vec stride = next->place - last.place;
  return {&track,
          {track.centre, last.place + stride * share,
           (last.turn + (next->turn - last.turn) * share).unit()},
          stride * TumbleRecord::framesASecond,
          last.turn.cross(next->turn) * TumbleRecord::framesASecond};
}

}  // namespace

TumbleFilm::TumbleFilm(std::shared_ptr<const TumbleRecord> record, const Grid& picture)
    : record_(std::move(record)) {
  for (const TumbleRecord::Track& track : record_->tracks) {
    Rect bounds{track.cells.front().at, track.cells.front().at};
    for (const PieceCell& cell : track.cells) bounds = bounds.joined({cell.at, cell.at});
    Grid cells = Grid::withTracking(Grid({bounds.width(), bounds.height()}, picture.materials()));
    for (auto [at, contents] : track.cells) {
      if (isRigid(contents.material)) contents.tint = picture.tint(picture.indexOf(at));
      cells.put(cells.indexOf(at.moved(1 - bounds.low.column.value, 1 - bounds.low.height.value)),
                contents);
    }
    sprites_.push_back({std::make_shared<Grid>(std::move(cells)), bounds.low});
  }
}

std::vector<TumbleFilm::Piece> TumbleFilm::piecesAt(float time) const {
  std::vector<Piece> pieces;
  for (const TumbleRecord::Track& track : record_->tracks) {
    if (static_cast<float>(track.first) > time) break;
    if (time < static_cast<float>(track.last)) pieces.push_back(pieceOf(track, time));
  }
  return pieces;
}

std::vector<TumbleFilm::Thrown> TumbleFilm::thrownAt(float time) const {
  std::vector<Thrown> thrown;
  for (const auto& [contents, place, velocity, first, last] : record_->flights) {
    if (static_cast<float>(first) > time) break;
    if (time >= static_cast<float>(last)) continue;
    const double seconds = (time - static_cast<float>(first)) / TumbleRecord::framesASecond;
    const Vec gained{0, -TumbleRecord::gravity * seconds};
    thrown.push_back({contents, place + (velocity + gained * 0.5) * seconds, velocity + gained});
  }
  return thrown;
}

CellContents TumbleFilm::contentsAt(std::span<const Piece> pieces, Point cell) const {
  for (const Piece& piece : pieces) {
    const auto& [cells, low] = spriteOf(piece);
    const Point own =
        cellAt(piece.pose.toOwn(middleOf(cell))).moved(1 - low.column.value, 1 - low.height.value);
    if (cells->bounds().contains(own) && isSolid((*cells)[own]))
      return cells->contents(cells->indexOf(own));
  }
  return {};
}

void TumbleFilm::show(float time, float rate, Air& air) const {
  const auto end = static_cast<float>(record_->frames);
  const float opacity = std::clamp(1 - (time - end) / framesToFade, 0.0F, 1.0F);
  for (const Piece& piece : piecesAt(std::min(time, end - 0.01F))) {
    const auto& [cells, low] = spriteOf(piece);
    air.turning.push_back({cells,
                           {low.column.value - 1, low.height.value - 1},
                           onStage(piece.pose.toWorld(middleOf(low) - Vec{0.5, 0.5})),
                           glm::vec2(piece.pose.turn.x, piece.pose.turn.y),
                           opacity});
  }
  for (const auto& [contents, place, velocity] : thrownAt(time))
    air.specks.push_back({onStage(place), glm::vec2(velocity.x, velocity.y) * rate, contents});
}

}  // namespace scree
