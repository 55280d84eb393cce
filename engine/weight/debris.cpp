#include "engine/weight/debris.hpp"

#include "engine/weight/limits.hpp"

namespace scree::weight {
namespace {

/// Past this many looks at loose grains, they are left to the avalanche that follows the tumble.
constexpr Count mostLooks = 1'500'000;
/// For so many frames a thrown grain passes through pieces, since it may have come out of one.
constexpr int framesToGetClear = 8;

}  // namespace

void Debris::beginFlight(Thrown& thrown) {
  TumbleRecord* const record = ground_.record();
  if (record == nullptr) return;
  thrown.flight = record->flights.size();
  record->flights.push_back({thrown.contents, thrown.place, thrown.velocity, ground_.frame});
}

void Debris::endFlight(const Thrown& thrown) {
  if (TumbleRecord* const record = ground_.record())
    record->flights[thrown.flight].last = ground_.frame;
}

void Debris::launch(CellContents contents, Vec place, Vec velocity, Index home) {
  if (cellAt(place) != grid_.pointOf(home)) place = middleOf(grid_.pointOf(home));
  beginFlight(thrown_.emplace_back(Thrown{contents, place, velocity, home}));
}

void Debris::pour(CellContents grain, Index near) {
  const bool runs = looks_ < mostLooks;
  const Index at =
      ground_.putNear(near, grain, runs ? Ground::Grain::Loose : Ground::Grain::Resting);
  if (runs) runners_.push_back({at});
}

/// What rises goes through sand and liquid, so that a blast can throw it out from under them.
bool Debris::stops(const Thrown& thrown, Index next) const {
  const Cell met = grid_[next];
  if (met != Cell::Empty) return !canBePoured(met) || thrown.velocity.y <= 0;
  return isGrain(thrown.contents.material) && thrown.age > framesToGetClear &&
         bodyIn(next) != nullptr;
}

/// Returns whether it is still in the air.
bool Debris::fly(Thrown& thrown) {
  const Vec stride = thrown.velocity * frameTime - Vec{0, gravity * frameTime * frameTime / 2};
  thrown.place += stride;
  thrown.velocity.y -= gravity * frameTime;
  ++thrown.age;
  const Point from = grid_.pointOf(thrown.cell);
  const int right = cellAt(thrown.place).column - from.column;
  const int up = cellAt(thrown.place).height - from.height;
  for (int across = 0, along = 0; across < std::abs(right) || along < std::abs(up);) {
    const bool sideways = (2 * across + 1) * std::abs(up) < (2 * along + 1) * std::abs(right);
    const Index next =
        thrown.cell + (sideways ? (right > 0 ? 1 : -1) : (up > 0 ? 1 : -1) * grid_.pitch());
    if (!stops(thrown, next)) {
      thrown.cell = next;
      ++(sideways ? across : along);
      continue;
    }
    endFlight(thrown);
    if (sideways ? canBePoured(grid_[next]) : up < 0) return false;
    constexpr double rebound = -0.15;
    (sideways ? thrown.velocity.x : thrown.velocity.y) *= rebound;
    thrown.place = middleOf(grid_.pointOf(thrown.cell));
    beginFlight(thrown);
    break;
  }
  return true;
}

void Debris::land(const Thrown& thrown) {
  if (isGrain(thrown.contents.material)) return pour(thrown.contents, thrown.cell);
  ground_.putNear(thrown.cell, thrown.contents);
}

/// By the ordinary rule, if no piece were in the way and all loose grains had gone.
bool Debris::couldMove(Index at) const {
  const auto gives = [&](Index cell) { return isOpen(grid_[cell]); };
  const Index below = at - grid_.pitch();
  return gives(below) ||
         (grid_.materials().shedsGrains(grid_[below]) &&
          ((gives(at - 1) && gives(below - 1)) || (gives(at + 1) && gives(below + 1))));
}

/// Where a grain goes next; or `at`.
Index Debris::nextCell(Index at) const {
  const Index below = at - grid_.pitch();
  const Body* const carrier = isOpen(grid_[below]) ? bodyIn(below) : nullptr;
  if (carrier == nullptr && isOpen(grid_[below])) return below;
  // The sine of twice a piece's turn, and so 0 where its faces are level.
  const double tilt = carrier != nullptr ? 2 * carrier->pose.turn.x * carrier->pose.turn.y : 0;
  if (std::abs(tilt) < 0.2 && !grid_.materials().shedsGrains(grid_[below])) return at;
  const int first = ((at + ground_.frame) & 1) != 0 ? 1 : -1;
  for (const int side : {first, -first}) {
    if (isOpen(grid_[below + side]) && hasRoom(at + side) && hasRoom(below + side))
      return below + side;
  }
  // A gentle slope is a row of steps, and a piece that moves shakes grains along them.
  if (carrier == nullptr || !carrier->awake()) return at;
  const bool upright = std::abs(carrier->pose.turn.x) > std::abs(carrier->pose.turn.y);
  const int downhill = (tilt > 0) == upright ? -1 : 1;
  return hasRoom(at + downhill) ? at + downhill : at;
}

/// For a grain that a piece has moved onto: the nearest room above or beside it; or `at`.
Index Debris::wayOutOf(Index at) const {
  constexpr int furthestAside = 3;
  std::array<Index, 3> ends{at, at, at};
  const std::array<Index, 3> ways{grid_.pitch(), -1, 1};
  for (int steps = 0; ends[0] != 0 || steps < furthestAside; ++steps) {
    for (std::size_t way = 0; way < (steps < furthestAside ? ways.size() : 1); ++way) {
      if (ends[way] == 0) continue;
      ends[way] += ways[way];
      if (hasRoom(ends[way])) return ends[way];
      if (!isOpen(grid_[ends[way]]) && !isGrain(grid_[ends[way]])) ends[way] = 0;
    }
  }
  return at;
}

void Debris::stir(Index at) {
  if (!isGrain(grid_[at]) || ground_.isLoose(at) || !couldMove(at)) return;
  if (nextCell(at) == at) {
    if (ground_.grainAt(at) == Ground::Grain::Resting) leaning_.push_back(at);
    return ground_.mark(at, Ground::Grain::Leaning);
  }
  ground_.mark(at, Ground::Grain::Loose);
  runners_.push_back({at});
  const Vec middle = middleOf(grid_.pointOf(at));
  bodies_.forEachIn(Box{middle, middle}.grown(1), [&](Body& body) {
    if (body.state == Body::State::Asleep) bodies_.wake(body);
  });
}

void Debris::undermine(Index vacated) {
  if (looks_ >= mostLooks) return;
  const Index above = vacated + grid_.pitch();
  for (const Index at : {vacated - 1, vacated + 1, above, above - 1, above + 1}) stir(at);
}

/// Returns whether it is still loose.
bool Debris::run(Runner& runner) {
  const auto moveTo = [&](Index to) {
    ground_.slide(runner.at, to);
    undermine(std::exchange(runner.at, to));
    moved_ = true;
  };
  if (bodyIn(runner.at) != nullptr) {
    if (const Index out = wayOutOf(runner.at); out != runner.at) moveTo(out);
    return true;
  }
  // It begins at a cell a frame, and gains another as gravity would have it.
  constexpr auto framesToGainOne = static_cast<int>(1 / (gravity * frameTime * frameTime) + 0.5);
  for (int steps = 1 + (runner.falling + ground_.frame * 7 % framesToGainOne) / framesToGainOne;
       steps > 0; --steps) {
    const Index below = runner.at - grid_.pitch();
    if (grid_.materials()[grid_[below]].swallows) {
      ground_.take(runner.at);
      undermine(runner.at);
      return false;
    }
    const Index next = nextCell(runner.at);
    if (next != below || grid_[next] != Cell::Empty) runner.falling = steps = 0;
    if (next != runner.at) {
      moveTo(next);
    } else if (!isOpen(grid_[below]) && !ground_.isLoose(below)) {
      ground_.mark(runner.at, Ground::Grain::Resting);
      stir(runner.at);
      return false;
    }
  }
  ++runner.falling;
  return true;
}

bool Debris::advance() {
  moved_ = false;
  work_ += std::ssize(thrown_);
  std::erase_if(thrown_, [&](Thrown& thrown) {
    if (fly(thrown)) return false;
    land(thrown);
    return moved_ = true;
  });
  const Count before = looks_;
  looks_ += std::ssize(leaning_) / 4;
  for (const Index at :
       ground_.frame % 4 == 0 ? std::exchange(leaning_, {}) : std::vector<Index>()) {
    if (ground_.grainAt(at) != Ground::Grain::Leaning) continue;
    ground_.mark(at, Ground::Grain::Resting);
    stir(at);
  }
  // Those that are set going join the end of the list, and move in this frame too.
  std::size_t kept = 0;
  for (std::size_t next = 0; next < runners_.size(); ++next, ++looks_) {
    Runner runner = runners_[next];
    if (looks_ >= mostLooks) {
      ground_.mark(runner.at, Ground::Grain::Resting);
    } else if (run(runner)) {
      runners_[kept++] = runner;
    }
  }
  runners_.resize(kept);
  if (looks_ >= mostLooks) leaning_.clear();
  work_ += looks_ - before;
  return moved_ || flying();
}

void Debris::stop() {
  for (const Thrown& thrown : std::exchange(thrown_, {})) {
    endFlight(thrown);
    land(thrown);
  }
}

}  // namespace scree::weight
