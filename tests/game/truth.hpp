// Watches a level to its end, and measures how true the picture was.
#pragma once

#include "game/playback/seeking/replay.hpp"

namespace scree {

/// Every cell that the engine's liquid rests or reacts in, at any time in a level.
class EverWet : private Watcher {
 public:
  explicit EverWet(const Level& level) : wet_(static_cast<std::size_t>(level.grid.indexCount())) {
    Session session(level);
    for (Height height(1); height <= level.grid.top(); ++height)
      mark(session.grid(), level.grid.rowOf(level.grid.bounds(), height));
    session.play(session.end(), this);
  }

  bool operator[](Index at) const { return wet_[static_cast<std::size_t>(at)]; }

 private:
  void mark(const Grid& grid, Span span) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (isLiquid(grid[at])) wet_[static_cast<std::size_t>(at)] = true;
    }
  }
  void cellsChanged(const Grid& after, Span span, Cause /*cause*/) override { mark(after, span); }
  void painted(const Grid& after, std::span<const Span> spans) override {
    for (const Span span : spans) mark(after, span);
  }
  void reacting(const Grid& /*before*/, Index at, Cell /*liquid*/) override {
    wet_[static_cast<std::size_t>(at)] = true;
  }

  std::vector<bool> wet_;
};

/// The first basin that is drawn wet, though the engine never has liquid in it. A basin's floor is
/// a row of open cells on fixed ones, with a fixed one at each end.
inline std::optional<Point> falseBasinIn(const Stage& stage, const EverWet& everWet) {
  const Grid& grid = stage.resting;
  const auto bounds = [&](Index at) { return isFixed(grid[at]) || grid[at] == Cell::Outside; };
  for (const Layer& layer : stage.layers) {
    if (layer.falling || layer.high - layer.low < 0.5F) continue;
    const Point cell = pointAt(layer.column, static_cast<int>(layer.low) + 1);
    const auto isDryFloor = [&](Index at) {
      return isOpen(grid[at]) && bounds(at - grid.pitch()) &&
             !grid.materials()[grid[at - grid.pitch()]].swallows && !everWet[at];
    };
    Span floor{grid.indexOf(cell), grid.indexOf(cell)};
    while (isDryFloor(floor.end)) ++floor.end;
    while (isDryFloor(floor.begin - 1)) --floor.begin;
    if (floor.end > grid.indexOf(cell) && bounds(floor.begin - 1) && bounds(floor.end)) return cell;
  }
  return std::nullopt;
}

struct Truth {
  Corrections corrections;
  std::optional<Point> falseBasin;
  double seconds = 0;

  /// Counts another scene towards percent().
  void add(const Truth& other) {
    corrections.cellsMoved += other.corrections.cellsMoved;
    corrections.jumped += other.corrections.total();
  }
  double percent() const {
    return 100 * static_cast<double>(corrections.total()) /
           static_cast<double>(std::max<Count>(1, corrections.cellsMoved));
  }
};

/// Taps that never end are run for 15 seconds. `eachFrame` comes before each frame.
inline Truth truthOf(Level level, const std::function<void(Replay&)>& eachFrame = {}) {
  for (Move& move : level.moves) {
    if (auto* const run = std::get_if<TapRun>(&move))
      run->rounds = std::min<Count>(run->rounds, Count{15} * roundsASecond);
  }
  const EverWet everWet(level);
  Session session(level);
  Replay replay(session);
  Truth truth;
  constexpr double frame = 1.0 / 60;
  constexpr double longest = 300;
  for (; !replay.finished(); truth.seconds += frame) {
    if (truth.seconds > longest) throw std::logic_error("the picture does not end");
    if (eachFrame) eachFrame(replay);
    replay.advance(frame);
    if (!truth.falseBasin) truth.falseBasin = falseBasinIn(replay.stage(), everWet);
  }
  truth.corrections = replay.stage().corrections;
  return truth;
}

}  // namespace scree
