#include "game/playback/motion/sand.hpp"

#include <algorithm>
#include <utility>

#include "engine/world/scan.hpp"

namespace scree {

Sand::Sand(PictureState& picture)
    : picture_(picture),
      drains_(picture.materials.drains()),
      pitch_(picture.grid.pitch()),
      trails_(static_cast<std::size_t>(picture.grid.width()) + 2) {}

/// A grain may cross an opening if the flux calls for it. Lest heaps stand as towers, it may also
/// cross early, which puts the flux in debt, wherever a grain can be expected to come back:
/// - down a steep face, if others are due to come back that way, or onto the result's pile or a
/// floor;
/// - from a heap that the result does not have, onto a floor.
inline bool Sand::maySlide(Index at, int column, int height, int across) {
  if (picture_.underAGesture) {
    const bool intoFree = picture_.reached.has(pointAt(column + across, height - 1));
    if (picture_.reached.has(pointAt(column, height))) return intoFree;
    if (intoFree) return false;
  }
  const Column left(column + std::min(across, 0));
  const int due = picture_.openings.fluxAt(left, Height(height)) * across;
  if (due > 0) return true;
  // A gesture must know where all that it has not reached will go.
  if (rolling_ || picture_.underAGesture || !picture_.open(at + across)) return false;
  const Index sill = picture_.openings.sillAt(left).value * pitch_ + column + across;
  const bool piled = isGrain(picture_.result[sill]);
  const bool floored =
      !isGrain(picture_.grid[sill - pitch_]) && picture_.grid[sill - pitch_] != Cell::Empty;
  const bool steep =
      picture_.open(at + across - 2 * pitch_) && picture_.holdsGrain(at - across - 2 * pitch_);
  const bool dammed =
      isOpen(picture_.result[at - pitch_]) && isOpen(picture_.result[at - 2 * pitch_]);
  return (steep && (due < 0 || piled || floored)) ||
         (dammed && floored && !isGrain(picture_.result[sill + pitch_]));
}

/// Whether sand presses a grain towards `across`. It tests one random pair of cells above: sand
/// behind, and none ahead.
inline bool Sand::pressed(int column, int height, int across) {
  const Grid& grid = picture_.grid;
  const int range = static_cast<int>(picture_.gravity.scale()) / 4;
  const int drawn = picture_.randomBelow(1 << 30);
  const int aside = across * (1 + ((drawn & 0x7FFF) * range >> 15));
  const Index row = std::min(height + ((drawn >> 15) * range >> 15), grid.height()) * pitch_;
  return picture_.open(row + std::clamp(column + aside, 1, grid.width())) &&
         picture_.holdsGrain(row + std::clamp(column - aside, 1, grid.width()));
}

void Sand::hold(Index at) {
  constexpr std::size_t most = 1 << 17;
  if (held.size() < most) held.push_back(at);
}

void Sand::loosen(Index at, float speed, bool poured) {
  if (!isGrain(picture_.grid[at]) || picture_.pinned(at)) return;
  const Index below = at - pitch_;
  if (picture_.open(below) || drains_.has(picture_.grid[below])) {
    picture_.wake(at, {.contents{}, .speed = speed, .poured = poured}, GrainMotion::Falling);
    return;
  }
  if (!picture_.sheds(below)) return;
  for (const int across : {-1, 1}) {
    if (!picture_.open(below + across)) continue;
    const auto [column, height] = picture_.grid.pointOf(at);
    const bool bare = picture_.open(at + across);
    if (!bare && !(picture_.holdsGrain(at + across) && pressed(column.value, height.value, across)))
      continue;
    if (maySlide(at, column.value, height.value, across)) {
      const auto heading = static_cast<std::int8_t>(across);
      return picture_.wake(at, {.contents{}, .speed = speed, .across = heading, .poured = poured},
                           GrainMotion::Sliding);
    }
    if (bare) hold(at);
  }
}

void Sand::loosenAround(Span span) {
  for (const Span row : {span.widened(), span.widened().shifted(pitch_)}) {
    forEachRun(picture_.grid.cells(), row, MaterialClass::Grain, [&](Span grains) {
      for (Index at = grains.begin; at < grains.end; ++at) loosen(at);
    });
  }
}

void Sand::retryHeld() {
  std::vector<Index> waiting = std::exchange(held, {});
  std::ranges::sort(waiting);
  waiting.erase(std::unique(waiting.begin(), waiting.end()), waiting.end());
  for (const Index at : waiting) loosen(at, 0, true);
}

void Sand::rollToOpenings() {
  rolling_ = true;
  for (const auto& [opening, net] : picture_.flux.due()) {
    const Column column = net > 0 ? opening.left : opening.left + 1;
    const Segment segment = picture_.openings.segmentNumbered(
        column, net > 0 ? opening.leftSegment : opening.rightSegment);
    Index top = picture_.grid.indexOf({column, segment.low});
    if (segment.high < segment.low || !isGrain(picture_.grid[top])) continue;
    while (isGrain(picture_.grid[top + pitch_])) top += pitch_;
    if (picture_.motion[top + pitch_] != GrainMotion::None || !picture_.spare(top)) continue;
    picture_.wake(top, {.contents{}, .speed = picture_.gravity.slidingSpeed()},
                  GrainMotion::Sliding);
    picture_.effort.spend(8);
  }
}

inline void Sand::step(Walk& walk, int across, int down) {
  picture_.cross(walk.cell(), across);
  walk.grain.column = static_cast<std::uint16_t>(walk.grain.column + across);
  walk.grain.across = static_cast<std::int8_t>(across);
  walk.grain.down = static_cast<std::int8_t>(down);
  walk.at += across - down * pitch_;
  walk.height -= down;
  walk.steps = std::min(walk.steps, slidingSteps_) - 1;
  walk.grain.speed = std::min(walk.grain.speed, picture_.gravity.slidingSpeed());
  walk.grounded = walk.turned = true;
}

inline void Sand::fall(Walk& walk) {
  const Trail& trail = trails_[walk.grain.column];
  const int lowest = std::max(walk.height - walk.steps, picture_.floorOfReach(walk.cell()).value);
  int height = walk.height - 1;
  while (height > lowest) {
    if (trail.tick == tick_ && height <= trail.left + 1 && height > trail.floor) {
      height = std::max(lowest, trail.floor);
    } else if (picture_.open((height - 1) * pitch_ + walk.grain.column)) {
      --height;
    } else {
      break;
    }
  }
  walk.steps = height - lowest;
  walk.at -= (walk.height - height) * pitch_;
  walk.height = height;
  walk.grain.across = 0;
  walk.grain.down = 1;
}

/// A grain can slide under a moving one, so that a thick layer can flow. To slide under one at rest
/// it must be pressed, or be `squeezing` through a sinking mass.
inline bool Sand::slide(Walk& walk, int across, bool squeezing) {
  const Index beside = walk.at + across;
  if (!picture_.open(beside - pitch_)) return false;
  const Cell resting = picture_.grid[beside];
  if (resting != Cell::Empty &&
      !(isGrain(resting) && (squeezing || pressed(walk.grain.column, walk.height, across))))
    return false;
  if (!maySlide(walk.at, walk.grain.column, walk.height, across)) return false;
  step(walk, across, 1);
  return true;
}

/// A step along the level, or up. The engine's grain went down a slope that is buried by now, so
/// this one goes over the top.
bool Sand::roll(Walk& walk, int across) {
  if (picture_.freeAt(walk.cell())) return false;
  const Grid& result = picture_.result;
  if (rolling_ ? !picture_.spare(walk.at) : isGrain(result[walk.at])) return false;
  const Index beside = walk.at + across;
  const bool onTheFinalPile = isGrain(result[walk.at - pitch_]) &&
                              isGrain(picture_.grid[walk.at - pitch_]) &&
                              isGrain(result[beside - pitch_]);
  if (!rolling_ && !(onTheFinalPile && picture_.open(walk.at + pitch_))) return false;
  const bool climbs = rolling_ && picture_.holdsGrain(beside) && picture_.open(beside + pitch_);
  if ((!climbs && !picture_.open(beside)) || picture_.dueAcross(walk.cell(), across) <= 0)
    return false;
  step(walk, across, climbs ? -1 : 0);
  if (climbs) walk.steps = 0;
  return true;
}

/// How many cells have opened under this one, or a large number if that is open air.
inline int Sand::gapUnder(int column, int height) const {
  if (!picture_.open((height - 1) * pitch_ + column)) return 0;
  const Trail& trail = trails_[static_cast<std::size_t>(column)];
  return trail.tick == tick_ && trail.left >= height - 1 ? std::max(1, height - trail.floor)
                                                         : 2 * slidingSteps_ + 2;
}

/// The way that a grain of a sinking mass goes sideways in this tick, or 0. It goes to a column
/// that sinks faster than its own, so the mass spreads with no column left behind.
inline int Sand::driftOf(const Walk& walk) {
  const int column = walk.grain.column;
  if (walk.grain.across != 0 && picture_.open(walk.at + walk.grain.across - pitch_))
    return walk.grain.across;
  const int gap = gapUnder(column, walk.height);
  if (gap >= slidingSteps_ + 1) return 0;
  // One in this many of a sinking mass's bare face falls off it.
  constexpr int crumbling = 2;
  const int first = 2 * static_cast<int>((tick_ ^ static_cast<unsigned>(walk.height)) & 1) - 1;
  for (const int across : {first, -first}) {
    const int deeper = gapUnder(column + across, walk.height) - gap;
    if (deeper <= 0) continue;
    if (!picture_.open(walk.at + across) && !picture_.holdsGrain(walk.at + across)) continue;
    if (!maySlide(walk.at, column, walk.height, across)) continue;
    if (deeper > 1 ? picture_.randomBelow(crumbling) == 0 : pressed(column, walk.height, across))
      return across;
  }
  return 0;
}

inline void Sand::walk(Walk& walk, int drift) {
  while (walk.steps > 0) {
    if (drift != 0 && slide(walk, drift, true)) continue;
    const Index below = walk.at - pitch_;
    if (picture_.open(below)) {
      if (picture_.floorOfReach(walk.cell()).value == walk.height) return;
      fall(walk);
      continue;
    }
    if (picture_.motion[below] == GrainMotion::Falling) return;
    walk.grounded = true;
    // With no flux to follow, a grain tries the left first, as by the rules.
    const int either = picture_.freeAt(walk.cell()) ? -1 : 2 * picture_.randomBelow(2) - 1;
    const int first = walk.grain.across != 0 ? walk.grain.across : either;
    if (picture_.sheds(below) && (slide(walk, first, false) || slide(walk, -first, false)))
      continue;
    if (!roll(walk, first) && !roll(walk, -first)) return;
  }
}

/// Lets a grain inside a sinking mass drop into the hole under it.
inline void Sand::closeUp(Walk& walk) {
  for (int rows = 0; rows <= slidingSteps_; ++rows) {
    const Index below = walk.at - pitch_;
    if (!picture_.open(below) || (picture_.open(below - 1) && picture_.open(below + 1)) ||
        picture_.floorOfReach(walk.cell()).value == walk.height)
      return;
    walk.at = below;
    --walk.height;
  }
}

/// For a grain that was stopped before it had taken all its steps.
inline void Sand::stop(Walk& walk) {
  MovingGrain& grain = walk.grain;
  const Trail& trail = trails_[grain.column];
  const GrainMotion under = picture_.motion[walk.at - pitch_];
  if (!picture_.freeAt(walk.cell()) && isOpen(picture_.result[walk.at])) ++crowded_;
  grain.lag = under == GrainMotion::Falling && grain.across == 0 ? trail.topLag : 0;
  grain.speed = under == GrainMotion::Falling
                    ? std::min(grain.speed, trail.topSpeed)
                    : std::min(grain.speed, picture_.gravity.slidingSpeed()) * (1 - 6 * seconds_);
}

void Sand::rest(const Walk& walk) {
  CellContents contents = walk.grain.contents;
  // Grains of a kind are not told apart, so each takes the look that the engine has in its place.
  if (!picture_.freeAt(walk.cell())) {
    const CellContents wanted = picture_.result.contents(walk.at);
    if (wanted.material == contents.material) contents = wanted;
  }
  picture_.grid.put(walk.at, contents);
  picture_.motion[walk.at] = GrainMotion::None;
  --picture_.movingGrains;
  ++picture_.happenings.rocksLanded;
  picture_.happenings.action = centreOf(walk.cell());
  for (const int across : {-1, 1}) {
    if (picture_.open(walk.at + across) && picture_.open(walk.at + across - pitch_) &&
        picture_.materials.shedsGrains(picture_.grid[walk.at - pitch_]))
      hold(walk.at);
  }
}

inline void Sand::leave(Index from, int column, int height, const Walk& walk) {
  picture_.motion[from] = GrainMotion::None;
  Trail& trail = trails_[static_cast<std::size_t>(column)];
  if (trail.tick != tick_ || trail.left != height - 1) trail.floor = height;
  trail.tick = tick_;
  trail.left = height;
  trail.lag = walk.grain.lag;
  trail.speed = walk.grain.speed;
  trail.grounded = walk.grounded;

  Trail& reached = trails_[walk.grain.column];
  if (walk.height <= reached.left) reached.floor = std::max(reached.floor, walk.height + 1);
  if (!walk.turned) reached.floor = walk.height + 1;

  const Cell* const cells = picture_.grid.cells();
  const Index above = from + pitch_;
  const int first = 2 * static_cast<int>((tick_ + static_cast<unsigned>(height)) & 1) - 1;
  for (const Index near : {above + first, above - first, above, from + first, from - first}) {
    if (isGrain(cells[near])) loosen(near, near == above ? 0 : walk.grain.speed, walk.grain.poured);
  }
  if (isRigid(cells[above]) && picture_.freeAt(from)) undermined.push_back({above, above + 1});
  moved_ = true;
  if (!walk.grain.poured) picture_.fallen += height - walk.height;
}

inline void Sand::move(MovingGrain grain, int height) {
  // A grain that rests at once would often be woken again, and its tile be drawn twice.
  constexpr int ticksBeforeRest = 4;
  const Gravity& gravity = picture_.gravity;
  const int column = grain.column;
  const Index from = height * pitch_ + column;
  grain.speed = picture_.speedAfter(seconds_, grain.speed, pointAt(column, height));
  Stride stride = Stride::after(grain.lag, grain.speed * seconds_);
  const Trail& trail = trails_[grain.column];
  // A mass sinks as one, or it would fill with holes.
  const bool sinks = trail.tick == tick_ && trail.left == height - 1 && trail.grounded;
  if (sinks) {
    stride = {std::clamp(std::max(height - trail.floor, stride.steps), 1, slidingSteps_ + 2),
              trail.lag};
    grain.speed = std::max(trail.speed, std::min(grain.speed, gravity.slidingSpeed()));
  }
  grain.lag = stride.lag;
  Walk next{grain, from, height, stride.steps, sinks};
  if (stride.steps > 0) {
    walk(next, sinks ? driftOf(next) : 0);
    if (next.steps > 0) {
      stop(next);
    } else if (sinks) {
      closeUp(next);
    }
    if (next.at != from) {
      picture_.motion[next.at] = GrainMotion::Falling;
      leave(from, column, height, next);
    }
    picture_.motion[next.at] = next.grounded ? GrainMotion::Sliding : GrainMotion::Falling;
    next.grain.idle = next.at != from ? 0 : std::min<std::uint8_t>(grain.idle + 1, ticksBeforeRest);
  }
  settling_ = settling_ || !grain.poured;
  const Index below = next.at - pitch_;
  if (drains_.has(picture_.grid[below])) {
    if (next.at == from) leave(from, column, height, next);
    picture_.motion[next.at] = GrainMotion::None;
    --picture_.movingGrains;
    return;
  }
  if (next.grain.idle == ticksBeforeRest && picture_.grid[below] != Cell::Empty) return rest(next);
  trails_[next.grain.column].topSpeed = next.grain.speed;
  trails_[next.grain.column].topLag = next.grain.lag;
  picture_.row(Height(next.height)).push_back(next.grain);
}

void Sand::tick(float seconds) {
  ++tick_;
  seconds_ = seconds;
  slidingSteps_ = 1 + static_cast<int>(picture_.gravity.slidingSpeed() * seconds);
  moved_ = settling_ = false;
  crowded_ = 0;
  if (picture_.movingGrains == 0) return;
  for (int height = 1; height <= picture_.grid.height(); ++height) {
    std::vector<MovingGrain>& row = picture_.row(Height(height));
    if (row.empty()) {
      row.shrink_to_fit();
      continue;
    }
    working_.clear();
    working_.swap(row);
    for (const MovingGrain& grain : working_) move(grain, height);
    picture_.effort.spend(2 * std::ssize(working_) + picture_.openings.takeEffort());
  }
}

}  // namespace scree
