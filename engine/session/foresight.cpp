#include "engine/session/foresight.hpp"

#include "engine/rules/rules.hpp"

namespace scree {
namespace {

class FallRecorder : public Watcher {
 public:
  FallRecorder(Forecast& forecast, Effort& effort)
      : falling_(forecast.falling), burning_(forecast.burning), effort_(effort) {}

  void piecesFlew(const Grid& before, std::span<const FallingSpan> spans) override {
    piecesFell(before, spans);
  }
  void piecesFell(const Grid& before, std::span<const FallingSpan> spans) override {
    if (tumbled_) return;
    // A piece that falls again is already on the list, at the place where it began.
    if (moved_.empty()) moved_.resize(static_cast<std::size_t>(before.indexCount()));
    for (const FallingSpan& span : spans) {
      effort_.spend(1 + span.from.length() / 4);
      for (Index at = span.from.begin; at < span.from.end; ++at) {
        if (moved_[static_cast<std::size_t>(at)]) continue;
        if (falling_.empty() || falling_.back().end != at) falling_.push_back({at, at});
        ++falling_.back().end;
      }
    }
    for (const FallingSpan& span : spans) {
      std::fill_n(moved_.begin() + span.from.shifted(-span.drop * before.pitch()).begin,
                  span.from.length(), true);
    }
  }

  void pieceUpset(const Grid& /*before*/, std::span<const Span> piece) override {
    // Later tumbles move what an earlier one has put down.
    if (!tumbled_) falling_.insert(falling_.end(), piece.begin(), piece.end());
  }

  void cellsChanged(const Grid& /*after*/, Span span, Cause cause) override {
    if (cause == Cause::Burnt) burning_.push_back(span);
    tumbled_ = tumbled_ || cause == Cause::Moved;
  }
  void grainSlid(std::span<const Index> path, CellContents /*grain*/) override {
    if (!moved_.empty()) moved_[static_cast<std::size_t>(path.back())] = true;
  }

 private:
  std::vector<Span>& falling_;
  std::vector<Span>& burning_;
  Effort& effort_;
  std::vector<bool> moved_;
  bool tumbled_ = false;
};

void addChanges(const Grid& grid, const Rect& rect, const Tile* before,
                std::vector<Forecast::Change>& changes) {
  for (int up = 0; up < rect.height(); ++up) {
    const Span row = grid.rowOf(rect, rect.low.height + up);
    for (Index at = row.begin; at < row.end; ++at) {
      const int offset = up * Grid::tileSide + at - row.begin;
      if (grid[at] ==
          (before == nullptr ? Cell::Empty : before->cells[static_cast<std::size_t>(offset)]))
        continue;
      if (changes.empty() || changes.back().cells.end != at || changes.back().becomes != grid[at]) {
        changes.push_back({{at, at}, grid[at]});
      }
      ++changes.back().cells.end;
    }
  }
}

}  // namespace

Foresight::Foresight(Size size, const MaterialTable& materials)
    : simulation_(Grid::withTracking(Grid(size, materials))) {}

Forecast Foresight::look(const Tiles& world, const Move& move, const Pulse& pulse) {
  const auto play = [&](Watcher* recorder) {
    const bool pours = std::holds_alternative<Pour>(move) || std::holds_alternative<TapRun>(move);
    simulation_.setWatcher(pours ? nullptr : recorder);
    simulation_.apply(move);
  };
  return foresee(world, true, play, pulse);
}

Forecast Foresight::lookMidway(const Tiles& world, std::span<const AnyShape> caught,
                               const Pulse& pulse) {
  const auto play = [&](Watcher* recorder) {
    simulation_.setWatcher(recorder);
    for (const AnyShape& shape : caught) simulation_.paint(shape);
    simulation_.settle();
  };
  return foresee(world, false, play, pulse);
}

Forecast Foresight::foresee(const Tiles& world, bool settled,
                            const std::function<void(Watcher*)>& play, const Pulse& pulse) {
  Forecast forecast;
  Effort effort(pulse);
  FallRecorder recorder(forecast, effort);
  simulation_.restore({}, settled, [&](Grid& grid) {
    constexpr std::size_t tilesBetweenPulses = 256;
    while (!mirror_.restoreSome(grid, world, tilesBetweenPulses))
      effort.spend(Effort::betweenPulses);
  });
  simulation_.setPulse(pulse);
  play(&recorder);
  simulation_.setWatcher(nullptr);

  const Grid& after = simulation_.grid();
  for (std::size_t tile = 0; tile < world.size(); ++tile) {
    if (!mirror_.changed(after, tile)) continue;
    addChanges(after, after.tileRect(tile), world[tile].get(), forecast.changes);
    effort.spend(Tile::area / 4);
  }
  detail::mergeSpans(forecast.falling, effort);
  detail::mergeSpans(forecast.burning, effort);
  return forecast;
}

std::vector<Point> pathOfRock(const Grid& grid, Point source) {
  std::vector<Point> path;
  if (!isOpen(grid[source])) return path;
  for (std::optional<Point> at = source; at; at = rules::step(grid, *at)) path.push_back(*at);
  return path;
}

}  // namespace scree
