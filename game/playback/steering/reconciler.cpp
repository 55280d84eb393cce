#include "game/playback/steering/reconciler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "game/playback/motion/spans.hpp"

namespace scree {
namespace {

/// The values of `Clock::waited` at which things happen, in their order.
namespace when {
/// The clock goes no further while anything is on its way.
constexpr float heldByProgress = 1.8F;
constexpr float calming = 2.2F;
constexpr float rerouting = 3.2F;
constexpr float forcing = 4.2F;
/// The flow slows to nothing, or it would keep levelling the engine's uneven top row.
constexpr float slowing = 5.5F;
constexpr float still = 7;
constexpr float deadline = 8.5F;
}  // namespace when

/// The lowest cell of a segment that holds no grain at rest; or the cell above the segment, if it
/// is full.
Point surfaceOf(const Grid& grid, Column column, const Segment& segment) {
  Point cell{column, segment.low};
  while (cell.height <= segment.high && isGrain(grid[cell])) cell = cell.moved(0, 1);
  return cell;
}

bool seepOne(PictureState& picture, const Opening& opening, int across, bool onlySpare) {
  Grid& grid = picture.grid;
  const Column from = across > 0 ? opening.left : opening.left + 1;
  const Segment source = picture.openings.segmentNumbered(
      from, across > 0 ? opening.leftSegment : opening.rightSegment);
  const Segment sink = picture.openings.segmentNumbered(
      from + across, across > 0 ? opening.rightSegment : opening.leftSegment);
  if (source.high < source.low || sink.high < sink.low) return false;
  const Point top = surfaceOf(grid, from, source).moved(0, -1);
  Point to = surfaceOf(grid, from + across, sink);
  picture.effort.spend(8 + ((top.height - source.low) + (to.height - sink.low)) / 4);
  if (top.height < source.low || (onlySpare && !picture.spare(grid.indexOf(top)))) return false;
  to.height = std::max(to.height, std::min(top.height, sink.high));
  while (to.height <= sink.high && !picture.open(grid.indexOf(to))) to = to.moved(0, 1);
  if (to.height > sink.high) return false;
  picture.add(
      to, {.contents = grid.contents(grid.indexOf(top)), .speed = picture.gravity.slidingSpeed()});
  grid.set(top, Cell::Empty);
  picture.flux.add(picture.flux.of(opening), -across);
  return true;
}

/// For grains that are still due at an opening which they cannot use, because a piece has closed it
/// early or a pile has buried it. Carries one or a few round each such opening, from the top of one
/// segment to the other, and returns how many.
Count seep(PictureState& picture) {
  const std::vector<std::pair<Opening, int>> due = picture.flux.due();
  const auto seepAll = [&](bool onlySpare) {
    Count seeped = 0;
    for (const auto& [opening, net] : due) {
      constexpr int share = 32;
      for (int grains = 1 + std::abs(net) / share;
           grains > 0 && seepOne(picture, opening, net > 0 ? 1 : -1, onlySpare); --grains)
        ++seeped;
    }
    return seeped;
  };
  // Grains of the final pile are taken last, since that dents it.
  const Count spare = seepAll(true);
  return spare > 0 ? spare : seepAll(false);
}

/// How many grains are in the wrong segment. Each may be due at many openings, one after another.
Count grainsAstray(const NetFlux& flux) {
  std::map<std::pair<Column, std::uint32_t>, Count> surpluses;
  for (const auto& [opening, net] : flux.due()) {
    surpluses[{opening.left, opening.leftSegment}] += net;
    surpluses[{opening.left + 1, opening.rightSegment}] -= net;
  }
  Count astray = 0;
  for (const auto& [segment, surplus] : surpluses) astray += std::max<Count>(surplus, 0);
  return astray;
}

}  // namespace

Reconciler::Reconciler(Physics& physics)
    : physics_(physics), picture_(physics.picture), alike_(picture_.grid.tileCount()) {}

void Reconciler::restart(Clock clock, const std::function<bool(std::size_t)>& differs) {
  clock_ = clock;
  seeping_ = false;
  toFade_.reset();
  for (std::size_t tile = 0; tile < alike_.size(); ++tile)
    alike_[tile] = {{picture_.grid.tileWrites(tile),
                     picture_.result.tileWrites(tile) - (differs(tile) ? 1 : 0)}};
}

void Reconciler::expect(bool anew, Count cells) {
  clock_.waited = anew ? 0 : std::min(clock_.waited, when::heldByProgress);
  (anew ? clock_.age : clock_.dry) = 0;
  clock_.creeping = clock_.circling = 0;
  clock_.leastError = std::numeric_limits<float>::max();
  clock_.reroutings = 0;
  seeping_ = false;
  toFade_.reset();
  physics_.sand.stopRolling();
  corrections_.cellsMoved += cells;
}

Liquids::Damping Reconciler::damping() const {
  if (physics_.free()) return {};
  return {
      .drag = 0.3F * std::max(0.0F, clock_.waited - 2),
      .rate = std::clamp((when::still - clock_.waited) / (when::still - when::slowing), 0.0F, 1.0F),
      .fed = isFed(),
      .level = underAStream(),
      .haste = std::max(1.0F, physics_.script.longestWait() * 2)};
}

void Reconciler::advanceClock(float seconds, const Activity& activity) {
  const Liquids::Activity& liquids = activity.liquids;
  float& waited = clock_.waited;
  waited += seconds * liquids.pace;
  clock_.age += seconds;
  clock_.dry += seconds;
  const bool busy = activity.progress || !physics_.script.idle() || physics_.free();
  // Liquid may creep along for ever, or go to and fro once it is being eased.
  constexpr float longestCreep = 4;
  // It may also fall for ever, round a piece that has moved from where the flux had it.
  constexpr float longestCircle = 5;
  const bool nearer = busy || isFed() || liquids.totalError < 0.99F * clock_.leastError - 0.5F;
  if (nearer) clock_.leastError = liquids.totalError;
  clock_.circling = nearer ? 0 : clock_.circling + seconds * liquids.pace;
  clock_.creeping = busy || (liquids.falls && clock_.circling < longestCircle)
                        ? 0
                        : clock_.creeping + seconds * liquids.pace;
  if (busy || (liquids.underWay && clock_.creeping < longestCreep && waited < when::slowing)) {
    waited = std::min(waited, when::heldByProgress);
  } else if (!grainsDue()) {
    // Little is left to watch once the waves have died, or the levels are within a cell or so.
    if (!liquids.flowed) waited += 3 * seconds;
    if (liquids.worstError < 0.6F && waited > when::calming) waited += 3 * seconds;
  }
}

void Reconciler::leadLiquids(float seconds) {
  Liquids& liquids = physics_.liquids;
  if (clock_.waited >= when::deadline) liquids.stop();
  if (!liquids.moving()) return;
  constexpr int mostReroutings = 3;
  if (clock_.waited > when::rerouting + 0.6F * static_cast<float>(clock_.reroutings) &&
      clock_.reroutings < mostReroutings) {
    ++clock_.reroutings;
    liquids.reroute();
  }
  constexpr float ripple = 0.8F;
  if (underAStream())
    liquids.calm(1 - std::exp(-5 * std::min(1.0F, clock_.age - 2) * seconds), ripple);
  if (const float late = clock_.waited - when::calming; late > 0)
    liquids.calm(1 - std::exp(-0.5F * late * late * seconds));
  if (const float late = clock_.waited - when::slowing; late > 0)
    corrections_.eased += liquids.ease(1 - std::exp(-3 * late * late * seconds));
}

bool Reconciler::tick(float seconds, const Activity& activity) {
  advanceClock(seconds, activity);
  leadLiquids(seconds);
  fade(seconds);
  forceReactions(seconds, activity);
  // Grains may be due at an opening that a fire has yet to make.
  if (physics_.fires.burning()) return false;
  return leadGrains(activity) && !physics_.reacting() && !physics_.free() && conclude();
}

void Reconciler::forceReactions(float seconds, const Activity& activity) {
  constexpr float whileAnythingMoves = 2.5F;
  constexpr float whenAllIsStill = 0.3F;
  Script& script = physics_.script;
  if (clock_.waited > when::forcing) physics_.fires.forgetUnburnt();
  const bool onItsWay = activity.progress || activity.liquids.underWay;
  // Where one step after another is stuck, the picture would fall ever further behind.
  clock_.impatience = std::min(clock_.impatience, 30.0F) * (1 - seconds / 4);
  const float wait = (script.holdsUpATower()                ? whenAllIsStill
                      : onItsWay && script.settling()       ? 3 * whileAnythingMoves
                      : onItsWay || activity.liquids.flowed ? whileAnythingMoves
                                                            : whenAllIsStill) /
                     (1 + clock_.impatience);
  if (script.stuck() > wait) {
    script.insist(wait);
    clock_.impatience = 2 * clock_.impatience + 1;
  }
  corrections_.forced += script.takeUncaused();
}

/// Returns whether the solids have done all that they will.
bool Reconciler::leadGrains(const Activity& activity) {
  Sand& sand = physics_.sand;
  const bool stopped = activity.stopped;
  if (!grainsDue() || !(stopped || sand.rolling())) return stopped;
  if (!seeping_ && sand.rolling() && (!sand.moved() || clock_.waited > when::forcing)) {
    seeping_ = true;
    astray_ = grainsAstray(picture_.flux);
  }
  // Only grains at rest can seep, so rolling ends first.
  if (!seeping_) {
    sand.rollToOpenings();
    return false;
  }
  const Count seeped = seep(picture_);
  corrections_.seeped += std::min(seeped, astray_);
  astray_ -= std::min(seeped, astray_);
  if ((!stopped || seeped > 0) && clock_.waited < when::deadline) return false;
  // What is still due is put right at the end.
  if (physics_.waiting.empty()) picture_.replaceFlux();
  return true;
}

/// Returns whether the picture has ended. Solids are put right first, so that liquid can follow.
bool Reconciler::conclude() {
  const bool flows = physics_.liquids.moving();
  if (!toFade_ && flows) {
    picture_.replaceFlux();
    physics_.sand.stopRolling();
    physics_.bodies.replace();
    std::vector<Index> wrong;
    forEachWrongSolid([&](Index at) { wrong.push_back(at); });
    startFade(std::move(wrong));
  }
  if (flows || fading()) return false;
  end(Colours::Fading);
  return true;
}

void Reconciler::startFade(std::vector<Index> cells) {
  constexpr float secondsToFade = 0.6F;
  fadesASecond_ = static_cast<float>(cells.size()) / secondsToFade;
  toFade_ = std::move(cells);
}

/// In no order, so that it passes for the last of the settling.
void Reconciler::fade(float seconds) {
  if (!toFade_) return;
  std::vector<Index>& cells = *toFade_;
  for (auto due = static_cast<Count>(std::ceil(fadesASecond_ * seconds)); due > 0 && !cells.empty();
       --due, cells.pop_back()) {
    const int chosen = picture_.randomBelow(static_cast<int>(cells.size()));
    const Index at = std::exchange(cells[static_cast<std::size_t>(chosen)], cells.back());
    const CellContents wanted = wantedAt(at);
    ++(picture_.grid[at] == wanted.material ? corrections_.recoloured : corrections_.faded);
    if (picture_.movingGrains > 0) picture_.wipe({at, at + 1});
    picture_.grid.put(at, wanted);
  }
}

bool Reconciler::finishFade() {
  if (!toFade_) return false;
  toFade_->clear();
  picture_.replaceGrains();
  physics_.waiting.clear();
  copyDifferences(corrections_.jumped, corrections_.liquidJumped);
  return true;
}

void Reconciler::end(Colours colours) {
  // Liquid that is out of the grid is counted by its volumes, and not as it is put back.
  Count putBack = 0;
  Count& liquid = physics_.liquids.outOfGrid() ? putBack : corrections_.liquidJumped;
  corrections_.liquidJumped += physics_.liquids.misplaced();
  physics_.dropMotion();
  clock_ = {};
  toFade_.reset();
  copyDifferences(corrections_.jumped, liquid, colours);
}

std::vector<Span> Reconciler::takeOnCatch() {
  std::vector<Span> changed;
  forEachDifference([&](Index at, CellContents wanted) {
    if (!picture_.freeAt(at)) return false;
    if (picture_.grid[at] != wanted.material) {
      appendCell(changed, at);
      ++corrections_.reenacted;
    }
    picture_.grid.put(at, wanted);
    return true;
  });
  return changed;
}

void Reconciler::countUnshownMove() {
  forEachWrongSolid([&](Index) {
    ++corrections_.cellsMoved;
    ++corrections_.jumped;
  });
}

void Reconciler::forEachWrongSolid(const std::function<void(Index)>& use) {
  forEachDifference([&](Index at, CellContents wanted) {
    if (picture_.grid[at] != wanted.material) use(at);
    return false;
  });
}

/// While the liquids are out of the grid, their cells are to be empty.
CellContents Reconciler::wantedAt(Index at) const {
  const Grid& result = picture_.result;
  return physics_.liquids.outOfGrid() && isLiquid(result[at]) ? CellContents{}
                                                              : result.contents(at);
}

/// Calls `visit(Index, CellContents wanted)` for each cell that is not as it should be. That
/// returns whether it has put the cell right. The tint of a rigid cell is the picture's own.
template <class Visit>
void Reconciler::forEachDifference(Visit visit) {
  const Grid& grid = picture_.grid;
  const bool butForLiquids = physics_.liquids.outOfGrid();
  for (std::size_t tile = 0; tile < alike_.size(); ++tile) {
    const auto writes = [&] {
      return std::pair(grid.tileWrites(tile), picture_.result.tileWrites(tile));
    };
    if (alike_[tile].writes == writes() && (butForLiquids || !alike_[tile].butForLiquids)) continue;
    const Rect rect = grid.tileRect(tile);
    bool alike = true;
    for (Height height = rect.low.height; height <= rect.high.height; ++height) {
      const Span row = grid.rowOf(rect, height);
      for (Index at = row.begin; at < row.end; ++at) {
        const CellContents wanted = wantedAt(at);
        if (grid[at] != wanted.material || grid.dye(at) != wanted.dye ||
            (grid.tint(at) != wanted.tint && !isRigid(grid[at])))
          alike = visit(at, wanted) && alike;
      }
    }
    if (alike) alike_[tile] = {writes(), butForLiquids};
    picture_.effort.spend(Count{rect.width()} * rect.height() / 8);
  }
}

/// Adds the cells that were or became solid to `solids`, and the others to `liquid`.
void Reconciler::copyDifferences(Count& solids, Count& liquid, Colours colours) {
  constexpr std::size_t mostToFade = 1 << 21;
  Grid& grid = picture_.grid;
  const Count before = solids;
  std::vector<Index> fading;
  forEachDifference([&](Index at, CellContents wanted) {
    if (grid[at] == wanted.material) {
      if (colours == Colours::Fading && fading.size() < mostToFade) {
        fading.push_back(at);
        return false;
      }
      ++corrections_.recoloured;
    } else if (isSolid(grid[at]) || isSolid(wanted.material)) {
      ++solids;
    } else {
      ++liquid;
    }
    grid.put(at, wanted);
    return true;
  });
  if (solids > before) picture_.openings.forgetAll();
  if (!fading.empty()) startFade(std::move(fading));
}

}  // namespace scree
