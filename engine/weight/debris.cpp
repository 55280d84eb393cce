#include "engine/weight/debris.hpp"

#include "engine/weight/limits.hpp"
#include "engine/weight/shards.hpp"

namespace scree::weight {
namespace {

/// Past this many looks at loose grains, they are left to the avalanche that follows the tumble.
constexpr Count mostLooks = 1'500'000;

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
  beginFlight(
      thrown_.emplace_back(Thrown{contents, place, velocity, home, bodyIn(home) == nullptr}));
}

void Debris::pour(CellContents grain, Index near) {
  const bool runs = looks_ < mostLooks;
  const Index at =
      ground_.putNear(near, grain, runs ? Ground::Grain::Loose : Ground::Grain::Fallen);
  if (runs) runners_.push_back({at});
}

/// What rises goes through sand and liquid, so that a blast can throw it out from under them.
bool Debris::stops(Thrown& thrown, Index next) const {
  const Cell met = grid_[next];
  if (met != Cell::Empty && (!canBePoured(met) || thrown.velocity.y <= 0)) return true;
  if (!isGrain(thrown.contents.material)) return false;
  const bool inside = bodyIn(next) != nullptr;
  return std::exchange(thrown.clear, thrown.clear || !inside) && inside;
}

/// Returns whether it is still in the air.
bool Debris::fly(Thrown& thrown) {
  const Vec stride = thrown.velocity * frameTime - Vec{0, gravity * frameTime * frameTime / 2};
  thrown.place += stride;
  thrown.velocity.y -= gravity * frameTime;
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
    constexpr double rebound = 0.25;
    // It glances off a ceiling or a wall. A piece that is moving away does not stop it dead.
    const Body* const piece = bodyIn(next);
    const Vec theirs = piece != nullptr ? piece->velocityAt(thrown.place) : Vec{};
    double& speed = sideways ? thrown.velocity.x : thrown.velocity.y;
    speed += ((sideways ? theirs.x : theirs.y) - speed) * (1 + rebound);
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
  if (carrier == nullptr && isOpen(grid_[below])) {
    // A grain that falls down a face of sand is pushed off it, or only one layer could go at a
    // time.
    const int away = (isGrain(grid_[at - 1]) ? 1 : 0) - (isGrain(grid_[at + 1]) ? 1 : 0);
    return away != 0 && hasRoom(at + away) && hasRoom(below + away) ? below + away : below;
  }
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

/// For a grain that a piece has moved onto: the first room on the way through least of the piece;
/// or `at`.
Index Debris::wayOutOf(Index at) const {
  constexpr int thickest = 24;
  const std::array<Index, 4> ways{grid_.pitch(), -1, 1, -grid_.pitch()};
  std::array<Index, 4> ends{at, at, at, at};
  for (int steps = 0; steps < thickest; ++steps) {
    for (std::size_t way = 0; way < ways.size(); ++way) {
      Index& end = ends[way];
      if (end == 0) continue;
      end += ways[way];
      if (bodyIn(end) == nullptr) {
        // It pushes up the sand that lies there.
        while (isGrain(grid_[end])) end += grid_.pitch();
        if (hasRoom(end)) return end;
      }
      if (!isOpen(grid_[end]) && !isGrain(grid_[end])) end = 0;
    }
  }
  return at;
}

void Debris::stir(Index at) {
  if (!isGrain(grid_[at]) || ground_.isLoose(at) || !couldMove(at)) return;
  if (nextCell(at) == at) {
    if (ground_.grainAt(at) != Ground::Grain::Resting) return;
    watched_.push_back(at);
    return ground_.mark(at, Ground::Grain::Leaning);
  }
  if (const Vec middle = middleOf(grid_.pointOf(at)); !ground_.isSoft(at)) {
    bodies_.forEachIn(Box{middle, middle}.grown(1), [&](Body& body) {
      if (body.state == Body::State::Asleep) bodies_.wake(body);
    });
  }
  ground_.mark(at, Ground::Grain::Loose);
  runners_.push_back({at});
}

void Debris::lookAtTheWatched() {
  looks_ += std::ssize(watched_);
  std::ranges::sort(watched_);
  watched_.erase(std::unique(watched_.begin(), watched_.end()), watched_.end());
  for (const Index at : std::exchange(watched_, {})) {
    const Ground::Grain state = ground_.grainAt(at);
    if (state == Ground::Grain::Resting || state == Ground::Grain::Loose) continue;
    watched_.push_back(at);
    if (state == Ground::Grain::Fallen && bodyIn(at) != nullptr) {
      ground_.mark(at, Ground::Grain::Loose);
      runners_.push_back({at});
    }
    stir(at);
  }
}

/// For a grain that a piece has moved onto. A fast piece throws it. Returns whether it is still
/// loose.
bool Debris::escape(Runner& runner) {
  constexpr double leastToThrow = 45;
  const Index from = runner.at;
  const Index out = wayOutOf(from);
  if (out == from) return true;
  const Point cell = grid_.pointOf(from);
  const Vec velocity = bodyIn(from)->velocityAt(middleOf(cell));
  const double speed = velocity.length();
  ground_.slide(from, out);
  runner.at = out;
  moved_ = true;
  if (speed >= leastToThrow) {
    const Vec splash{scatterOf(cell, ground_.frame), 1 + scatterOf(cell, -ground_.frame)};
    launch(ground_.take(out), middleOf(grid_.pointOf(out)),
           Vec{velocity.x, std::max(velocity.y, 0.0)} + splash * (0.25 * speed), out);
  }
  undermine(from);
  return speed < leastToThrow;
}

void Debris::undermine(Index vacated) {
  if (looks_ >= mostLooks) return;
  const Index above = vacated + grid_.pitch();
  for (const Index at : {vacated - 1, vacated + 1, above, above - 1, above + 1}) stir(at);
}

/// Returns whether it is still loose.
bool Debris::run(Runner& runner) {
  if (bodyIn(runner.at) != nullptr) return escape(runner);
  // It begins at a cell a frame, and gains another as gravity would have it.
  constexpr int framesToGainOne =
      TumbleRecord::framesASecond * TumbleRecord::framesASecond / static_cast<int>(gravity);
  for (int steps = 1 + (runner.falling + ground_.frame * 7 % framesToGainOne) / framesToGainOne;
       steps > 0; --steps) {
    const Index below = runner.at - grid_.pitch();
    if (grid_.materials()[grid_[below]].swallows) {
      ground_.take(runner.at);
      undermine(runner.at);
      return false;
    }
    const Index next = nextCell(runner.at);
    if (next == runner.at || grid_[below] != Cell::Empty || grid_[next] != Cell::Empty)
      runner.falling = steps = 0;
    if (next != runner.at) {
      ground_.slide(runner.at, next);
      undermine(std::exchange(runner.at, next));
      moved_ = true;
    } else if (!isOpen(grid_[below]) && !ground_.isLoose(below)) {
      ground_.mark(runner.at, Ground::Grain::Fallen);
      watched_.push_back(runner.at);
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
  if (ground_.frame % 4 == 0) lookAtTheWatched();
  // Those that are set going join the end of the list, and move in this frame too.
  std::size_t kept = 0;
  for (std::size_t next = 0; next < runners_.size(); ++next, ++looks_) {
    Runner runner = runners_[next];
    if (looks_ >= mostLooks) {
      ground_.mark(runner.at, Ground::Grain::Fallen);
    } else if (run(runner)) {
      runners_[kept++] = runner;
    }
  }
  runners_.resize(kept);
  if (looks_ >= mostLooks) watched_.clear();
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
