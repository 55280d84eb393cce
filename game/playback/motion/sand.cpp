#include "game/playback/motion/sand.hpp"

#include <algorithm>
#include <utility>

#include "engine/world/scan.hpp"

namespace scree {
namespace {

/// A grain that rests at once would often be woken again, and its tile be drawn twice.
constexpr int ticksBeforeRest = 4;
/// One in this many of a sinking mass's bare face falls off it.
constexpr int crumbling = 2;

}  // namespace

Sand::Sand(Field& field)
    : field_(field),
      pitch_(field.grid.pitch()),
      trails_(static_cast<std::size_t>(field.grid.width()) + 2) {}

inline bool Sand::mayPass(int column, int height, int across) {
  return !field_.steered ||
         field_.gates.quotaAt(Column(column + std::min(across, 0)), Height(height)) * across > 0;
}

/// A heap does not wait for its quota where the grain can come back: with those that are due the
/// other way, over the final pile, or down ground that the heap has dammed a way up.
inline bool Sand::maySlide(Index at, int column, int height, int across) {
  if (!field_.steered) return true;
  const Column left(column + std::min(across, 0));
  const int due = field_.gates.quotaAt(left, Height(height)) * across;
  if (due > 0) return true;
  if (restless_ || !field_.open(at + across)) return false;
  const Index sill = field_.gates.sillAt(left).value * pitch_ + column + across;
  const bool piled = isGrain((*field_.goal)[sill]);
  const bool floored =
      !isGrain(field_.grid[sill - pitch_]) && field_.grid[sill - pitch_] != Cell::Empty;
  const bool steep =
      field_.open(at + across - 2 * pitch_) && field_.holdsGrain(at - across - 2 * pitch_);
  const bool dammed =
      isOpen((*field_.goal)[at - pitch_]) && isOpen((*field_.goal)[at - 2 * pitch_]);
  return (steep && (due < 0 || piled || floored)) ||
         (dammed && floored && !isGrain((*field_.goal)[sill + pitch_]));
}

inline void Sand::pass(int column, int height, int across) {
  if (!field_.steered) return;
  field_.quotas.add(field_.gates.quotaAt(Column(column + std::min(across, 0)), Height(height)),
                    -across);
}

/// A sample of whether more sand stands behind a cell than ahead of it.
inline bool Sand::pressed(int column, int height, int across) {
  const Grid& grid = field_.grid;
  const int range = static_cast<int>(field_.gravity.scale()) / 4;
  const int drawn = field_.draw(1 << 30);
  const int reach = across * (1 + ((drawn & 0x7FFF) * range >> 15));
  const Index row = std::min(height + ((drawn >> 15) * range >> 15), grid.height()) * pitch_;
  return field_.open(row + std::clamp(column + reach, 1, grid.width())) &&
         field_.holdsGrain(row + std::clamp(column - reach, 1, grid.width()));
}

void Sand::hold(Index at) {
  constexpr std::size_t most = 1 << 17;
  if (held.size() < most) held.push_back(at);
}

void Sand::loosen(Index at, float speed, bool poured) {
  if (!isGrain(field_.grid[at]) || field_.pinned(at)) return;
  const Index below = at - pitch_;
  if (field_.open(below) || swallows(field_.grid[below])) {
    field_.wake(at, {.contents{}, .speed = speed, .poured = poured}, Aloft::Falling);
    return;
  }
  if (!field_.sheds(below)) return;
  for (const int across : {-1, 1}) {
    if (!field_.open(below + across)) continue;
    const auto [column, height] = field_.grid.pointOf(at);
    const bool bare = field_.open(at + across);
    if (!bare && !(field_.holdsGrain(at + across) && pressed(column.value, height.value, across)))
      continue;
    if (maySlide(at, column.value, height.value, across)) {
      const auto heading = static_cast<std::int8_t>(across);
      return field_.wake(at, {.contents{}, .speed = speed, .across = heading, .poured = poured},
                         Aloft::Grounded);
    }
    if (bare) hold(at);
  }
}

void Sand::loosenAround(Span span) {
  for (const Span row : {span.widened(), span.widened().shifted(pitch_)}) {
    forEachRun(field_.grid.cells(), row, MaterialClass::Grain, [&](Span grains) {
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

void Sand::stir() {
  restless_ = true;
  for (const auto& [gate, quota] : field_.quotas.due()) {
    const Column column = quota > 0 ? gate.left : gate.left + 1;
    const Storey storey =
        field_.gates.storeyNumbered(column, quota > 0 ? gate.leftStorey : gate.rightStorey);
    Index top = field_.grid.indexOf({column, storey.low});
    if (storey.high < storey.low || !isGrain(field_.grid[top])) continue;
    while (isGrain(field_.grid[top + pitch_])) top += pitch_;
    if (field_.aloft[top + pitch_] != Aloft::No || !field_.spare(top)) continue;
    field_.wake(top, {.contents{}, .speed = field_.gravity.slidingSpeed()}, Aloft::Grounded);
    field_.effort.spend(8);
  }
}

inline void Sand::step(Walk& walk, int across, int down) {
  walk.mover.column = static_cast<std::uint16_t>(walk.mover.column + across);
  walk.mover.across = static_cast<std::int8_t>(across);
  walk.mover.down = static_cast<std::int8_t>(down);
  walk.at += across - down * pitch_;
  walk.height -= down;
  walk.steps = std::min(walk.steps, slidingSteps_) - 1;
  walk.mover.speed = std::min(walk.mover.speed, field_.gravity.slidingSpeed());
  walk.grounded = walk.turned = true;
}

inline void Sand::fall(Walk& walk) {
  const Trail& trail = trails_[walk.mover.column];
  const int lowest = walk.height - walk.steps;
  int height = walk.height - 1;
  while (height > lowest) {
    if (trail.tick == tick_ && height <= trail.left + 1 && height > trail.floor) {
      height = std::max(lowest, trail.floor);
    } else if (field_.open((height - 1) * pitch_ + walk.mover.column)) {
      --height;
    } else {
      break;
    }
  }
  walk.steps = height - lowest;
  walk.at -= (walk.height - height) * pitch_;
  walk.height = height;
  walk.mover.across = 0;
  walk.mover.down = 1;
}

/// A grain passes under one that moves too, so that a thick layer can flow. Under one at rest it
/// must be pressed, or `squeezing` already.
inline bool Sand::slide(Walk& walk, int across, bool squeezing) {
  const Index beside = walk.at + across;
  if (!field_.open(beside - pitch_)) return false;
  const Cell resting = field_.grid[beside];
  if (resting != Cell::Empty &&
      !(isGrain(resting) && (squeezing || pressed(walk.mover.column, walk.height, across))))
    return false;
  if (!maySlide(walk.at, walk.mover.column, walk.height, across)) return false;
  pass(walk.mover.column, walk.height, across);
  step(walk, across, 1);
  return true;
}

/// The engine's grain went down a slope that is buried by now, so this one goes over the top.
bool Sand::roll(Walk& walk, int across) {
  if (!field_.steered) return false;
  const Grid& goal = *field_.goal;
  if (restless_ ? !field_.spare(walk.at) : isGrain(goal[walk.at])) return false;
  const Index beside = walk.at + across;
  const bool onTheFinalPile = isGrain(goal[walk.at - pitch_]) &&
                              isGrain(field_.grid[walk.at - pitch_]) &&
                              isGrain(goal[beside - pitch_]);
  if (!restless_ && !(onTheFinalPile && field_.open(walk.at + pitch_))) return false;
  const bool climbs = restless_ && field_.holdsGrain(beside) && field_.open(beside + pitch_);
  if ((!climbs && !field_.open(beside)) || !mayPass(walk.mover.column, walk.height, across))
    return false;
  pass(walk.mover.column, walk.height, across);
  step(walk, across, climbs ? -1 : 0);
  if (climbs) walk.steps = 0;
  return true;
}

/// How many cells have opened under this one, or a large number if that is open air.
inline int Sand::gapUnder(int column, int height) const {
  if (!field_.open((height - 1) * pitch_ + column)) return 0;
  const Trail& trail = trails_[static_cast<std::size_t>(column)];
  return trail.tick == tick_ && trail.left >= height - 1 ? std::max(1, height - trail.floor)
                                                         : 2 * slidingSteps_ + 2;
}

/// The way that a grain of a sinking mass goes sideways in this tick, or 0. It goes to a column
/// that sinks faster than its own, so the mass spreads with no column left behind.
inline int Sand::driftOf(const Walk& walk) {
  const int column = walk.mover.column;
  if (walk.mover.across != 0 && field_.open(walk.at + walk.mover.across - pitch_))
    return walk.mover.across;
  const int gap = gapUnder(column, walk.height);
  if (gap >= slidingSteps_ + 1) return 0;
  const int first = 2 * static_cast<int>((tick_ ^ static_cast<unsigned>(walk.height)) & 1) - 1;
  for (const int across : {first, -first}) {
    const int deeper = gapUnder(column + across, walk.height) - gap;
    if (deeper <= 0) continue;
    if (!field_.open(walk.at + across) && !field_.holdsGrain(walk.at + across)) continue;
    if (!maySlide(walk.at, column, walk.height, across)) continue;
    if (deeper > 1 ? field_.draw(crumbling) == 0 : pressed(column, walk.height, across))
      return across;
  }
  return 0;
}

inline void Sand::walk(Walk& walk, int drift) {
  while (walk.steps > 0) {
    if (drift != 0 && slide(walk, drift, true)) continue;
    const Index below = walk.at - pitch_;
    if (field_.open(below)) {
      fall(walk);
      continue;
    }
    if (field_.aloft[below] == Aloft::Falling) return;
    walk.grounded = true;
    // With no quota to follow, a grain tries the left first, as by the rules.
    const int either = !field_.steered ? -1 : 2 * field_.draw(2) - 1;
    const int first = walk.mover.across != 0 ? walk.mover.across : either;
    if (field_.sheds(below) && (slide(walk, first, false) || slide(walk, -first, false))) continue;
    if (!roll(walk, first) && !roll(walk, -first)) return;
  }
}

/// Lets a grain inside a sinking mass drop into the hole under it.
inline void Sand::closeUp(Walk& walk) {
  for (int rows = 0; rows <= slidingSteps_; ++rows) {
    const Index below = walk.at - pitch_;
    if (!field_.open(below) || (field_.open(below - 1) && field_.open(below + 1))) return;
    walk.at = below;
    --walk.height;
  }
}

/// For a walk that was cut short.
inline void Sand::stop(Walk& walk) {
  Mover& mover = walk.mover;
  const Trail& trail = trails_[mover.column];
  const Aloft under = field_.aloft[walk.at - pitch_];
  if (field_.steered && isOpen((*field_.goal)[walk.at])) ++crowded_;
  mover.lag = under == Aloft::Falling && mover.across == 0 ? trail.topLag : 0;
  mover.speed = under == Aloft::Falling
                    ? std::min(mover.speed, trail.topSpeed)
                    : std::min(mover.speed, field_.gravity.slidingSpeed()) * (1 - 6 * seconds_);
}

void Sand::rest(const Walk& walk) {
  CellContents contents = walk.mover.contents;
  // Grains of a kind are not told apart, so each takes the look that the engine has in its place.
  if (field_.goal != nullptr) {
    const CellContents meant = field_.goal->contents(walk.at);
    if (meant.material == contents.material) contents = meant;
  }
  field_.grid.put(walk.at, contents);
  field_.aloft[walk.at] = Aloft::No;
  --field_.movers;
  ++field_.happenings.rocksLanded;
  field_.happenings.action = centreOf(pointAt(walk.mover.column, walk.height));
  for (const int across : {-1, 1}) {
    if (field_.open(walk.at + across) && field_.open(walk.at + across - pitch_) &&
        shedsGrains(field_.grid[walk.at - pitch_]))
      hold(walk.at);
  }
}

inline void Sand::leave(Index from, int column, int height, const Walk& walk) {
  field_.aloft[from] = Aloft::No;
  Trail& trail = trails_[static_cast<std::size_t>(column)];
  if (trail.tick != tick_ || trail.left != height - 1) trail.floor = height;
  trail.tick = tick_;
  trail.left = height;
  trail.stride = {height - walk.height, walk.mover.lag};
  trail.speed = walk.mover.speed;
  trail.grounded = walk.grounded;

  Trail& reached = trails_[walk.mover.column];
  if (walk.height <= reached.left) reached.floor = std::max(reached.floor, walk.height + 1);
  if (!walk.turned) reached.floor = walk.height + 1;

  const Cell* const cells = field_.grid.cells();
  const Index above = from + pitch_;
  const int first = 2 * static_cast<int>((tick_ + static_cast<unsigned>(height)) & 1) - 1;
  for (const Index near : {above + first, above - first, above, from + first, from - first}) {
    if (isGrain(cells[near])) loosen(near, near == above ? 0 : walk.mover.speed, walk.mover.poured);
  }
  if (!field_.steered && isRigid(cells[above])) undermined.push_back(above);
  moved_ = true;
  if (!walk.mover.poured) field_.fallen += height - walk.height;
}

inline void Sand::move(Mover mover, int height) {
  const Gravity& gravity = field_.gravity;
  const int column = mover.column;
  const Index from = height * pitch_ + column;
  mover.speed = std::max(
      mover.speed, std::min(gravity.topSpeed(), mover.speed + gravity.acceleration() * seconds_));
  if (field_.submerged && field_.submerged(pointAt(column, height))) {
    const float sinking = 0.3F * gravity.topSpeed();
    if (mover.speed > 2 * sinking && field_.draw(8) == 0)
      field_.happenings.cue(Cue::Kind::Splash, centreOf(pointAt(column, height)), 0.6F,
                            matter::water);
    mover.speed = std::min(mover.speed, std::max(sinking, mover.speed * 0.6F));
  }
  Stride stride = Stride::after(mover.lag, mover.speed * seconds_);
  const Trail& trail = trails_[mover.column];
  // A mass sinks as one, or it would fill with holes.
  const bool sinks = trail.tick == tick_ && trail.left == height - 1 && trail.grounded;
  if (sinks) {
    stride = {std::clamp(std::max(height - trail.floor, stride.steps), 1, slidingSteps_ + 2),
              trail.stride.lag};
    mover.speed = std::max(trail.speed, std::min(mover.speed, gravity.slidingSpeed()));
  }
  mover.lag = stride.lag;
  Walk next{mover, from, height, stride.steps, sinks};
  if (stride.steps > 0) {
    walk(next, sinks ? driftOf(next) : 0);
    if (next.steps > 0) {
      stop(next);
    } else if (sinks) {
      closeUp(next);
    }
    if (next.at != from) {
      field_.aloft[next.at] = Aloft::Falling;
      leave(from, column, height, next);
    }
    field_.aloft[next.at] = next.grounded ? Aloft::Grounded : Aloft::Falling;
    next.mover.idle = next.at != from ? 0 : std::min<std::uint8_t>(mover.idle + 1, ticksBeforeRest);
  }
  settling_ = settling_ || !mover.poured;
  const Index below = next.at - pitch_;
  if (swallows(field_.grid[below])) {
    if (next.at == from) leave(from, column, height, next);
    field_.aloft[next.at] = Aloft::No;
    --field_.movers;
    return;
  }
  if (next.mover.idle == ticksBeforeRest && field_.grid[below] != Cell::Empty) return rest(next);
  trails_[next.mover.column].topSpeed = next.mover.speed;
  trails_[next.mover.column].topLag = next.mover.lag;
  field_.row(Height(next.height)).push_back(next.mover);
}

void Sand::tick(float seconds) {
  ++tick_;
  seconds_ = seconds;
  slidingSteps_ = 1 + static_cast<int>(field_.gravity.slidingSpeed() * seconds);
  moved_ = settling_ = false;
  crowded_ = 0;
  if (field_.movers == 0) return;
  for (int height = 1; height <= field_.grid.height(); ++height) {
    std::vector<Mover>& row = field_.row(Height(height));
    if (row.empty()) {
      row.shrink_to_fit();
      continue;
    }
    working_.clear();
    working_.swap(row);
    for (const Mover& mover : working_) move(mover, height);
    field_.effort.spend(2 * std::ssize(working_) + field_.gates.takeEffort());
  }
}

}  // namespace scree
