#include "game/play/frames/tutorial.hpp"

namespace scree {
namespace {

/// The longest upright line of mineral, one cell thick, that a stick from the left would hit.
Rect threadIn(const Grid& grid) {
  Rect longest = rectAt(1, 1, 0, 0);
  Rect line = longest;
  for (Height height(1); height <= grid.top(); ++height) {
    const Point hit = stopOf({Side::Left, height}, grid);
    if (!isRigid(grid[hit]) || !isOpen(grid[hit.moved(1, 0)])) continue;
    line = line.high.moved(0, 1) == hit ? Rect{line.low, hit} : Rect{hit, hit};
    // A thread that has been cut is loose at one end, and does not count.
    const bool taut = !isOpen(grid[line.low.moved(0, -1)]) && !isOpen(grid[line.high.moved(0, 1)]);
    if (taut && line.height() > longest.height()) longest = line;
  }
  return longest;
}

}  // namespace

void Tutorial::follow(const WorldState& state, const Stage& stage, bool teaches, double seconds) {
  constexpr double secondsToWatch = 2;
  constexpr double secondsToRead = 14;
  if (std::exchange(work_, state.notes.work) != state.notes.work) {
    ended_ = rewound_ = false;
    flowingFor_ = sinceRewound_ = 0;
  }
  prompt_ = Prompt::None;
  if (!teaches || state.editing()) return;
  if (rewound_) {
    sinceRewound_ += state.gestureUnderWay ? secondsToRead : seconds;
    if (sinceRewound_ < secondsToRead) prompt_ = Prompt::PlayOn;
    return;
  }
  const bool flows = state.settling && !(stage.grains.empty() && stage.turning.empty());
  flowingFor_ = state.moves->empty() ? 0 : flowingFor_ + (flows ? seconds : 0);
  if (flowingFor_ == 0 && state.finished) {
    thread_ = threadIn(stage.resting);
    constexpr int worthPointingAt = 24;
    if (thread_.height() >= worthPointingAt) prompt_ = Prompt::Cut;
  }
  if (prompt_ == Prompt::Cut || state.moves->empty()) {
    ended_ = false;
    return;
  }
  // A player who plays on has had enough of prompts.
  if (ended_ && state.end().move > movesAtTheEnd_) return;
  movesAtTheEnd_ = state.end().move;
  rewound_ = ended_ && state.shown.position < state.end() && state.paused;
  ended_ = ended_ || state.finished;
  if (rewound_) prompt_ = Prompt::PlayOn;
  if (ended_ && state.finished) prompt_ = Prompt::Rewind;
  if (!ended_ && flowingFor_ >= secondsToWatch) prompt_ = Prompt::Skip;
}

}  // namespace scree
