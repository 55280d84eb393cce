// How pieces leave the grid, and how they come apart.
#include "engine/weight/hull.hpp"
#include "engine/weight/landing.hpp"
#include "engine/weight/limits.hpp"
#include "engine/weight/necks.hpp"
#include "engine/weight/shards.hpp"
#include "engine/weight/tumble.hpp"

namespace scree::weight {
namespace {

constexpr double immovable = 1e12;

}  // namespace

Body& Tumble::add(Form::Cells cells, const Pose& like, Index home) {
  Body& body = bodies_.add(Form(std::move(cells), grid_.materials()), like, home);
  effort_.spend(2 * body.form.cellCount());
  if (TumbleRecord* const record = ground_.record()) {
    // The frame under way has yet to move it.
    TumbleRecord::Track& track = record->tracks.emplace_back(
        TumbleRecord::Track{body.form.cells.own, body.form.centre, ground_.frame, -1});
    track.cells.insert(track.cells.end(), body.form.cells.load.begin(), body.form.cells.load.end());
    track.keys.push_back({ground_.frame, body.pose.place, body.pose.turn});
  }
  return body;
}

void Tumble::remove(Body& body) {
  bodies_.remove(body);
  if (TumbleRecord* const record = ground_.record()) {
    record->tracks[body.number].last = ground_.frame;
    record->tracks[body.number].keys.push_back({ground_.frame, body.pose.place, body.pose.turn});
  }
}

Body& Tumble::lift(SpanView piece) {
  if (watcher_ != nullptr) watcher_->pieceUpset(grid_, piece);
  Hold hold = holdOf(grid_, piece);
  const auto isShared = [&](Span gap) { return holdsAny(grid_, gap, MaterialClass::Fixed); };
  if (std::ranges::any_of(hold.all, isShared)) hold = {};
  const Spans all = together(together(piece, hold.all), ridersOf(grid_, piece));
  Form::Cells cells;
  forEachCell(all, [&](Index at) {
    const Point cell = grid_.pointOf(at);
    const bool own = isRigid(grid_[at]) && contains(piece, at);
    if (grid_[at] == Cell::Empty) cells.air.push_back(cell);
    if (!own && (!canBePoured(grid_[at]) || ground_.isLoose(at))) return;
    (own || contains(hold.sealed, at) ? cells.own : cells.load).push_back({cell, ground_.take(at)});
  });
  vacated_.insert(vacated_.end(), all.begin(), all.end());
  Body& body = add(std::move(cells), {}, 0);
  body.home = grid_.indexOf(body.form.heart.at);
  return body;
}

void Tumble::noteSteady(SpanView runs, double steadiness) {
  for (const Span run : runs)
    clusterOfRun_.set(run.begin, floorOf(std::min(steadiness, immovable) / 1000));
}

/// The cluster of a cell, unless that is held, or is known to be steadier or found to be heavier
/// than `heaviest`.
Spans Tumble::standingAt(Index cell, double heaviest) {
  const Index first = skipLeft(grid_.cells(), cell, MaterialClass::Rigid) + 1;
  if (1000.0 * clusterOfRun_.find(first) >= heaviest) return {};
  Spans seen;
  Load load;
  bool held = false;
  Spans cells = ClusterFinder(grid_).find(cell, mostRuns, [&](Span run) {
    seen.push_back(run);
    load.add(grid_, run);
    held = held || load.cells > mostCells || isHeld(grid_, run);
    return held || static_cast<double>(load.weight) > heaviest;
  });
  effort_.spend(4 * std::ssize(seen));
  if (!cells.empty() && mayTumble(load.cells, boundsOf(grid_, cells))) return cells;
  const bool heavy = !held && static_cast<double>(load.weight) > heaviest;
  noteSteady(seen, heavy ? static_cast<double>(load.weight) : immovable);
  return {};
}

Body* Tumble::liftIfUnsteady(const Spans& cluster, double most) {
  if (cluster.empty()) return nullptr;
  const double steadiness = steadinessOf(grid_, cluster);
  if (steadiness <= most) return &lift(cluster);
  noteSteady(cluster, steadiness);
  return nullptr;
}

Body* Tumble::liftStanding(Index cell, double most) {
  return liftIfUnsteady(standingAt(cell, std::min(most, immovable)), most);
}

Body* Tumble::liftPushed(Index cell, double most) {
  const bool known =
      clusterOfRun_.find(skipLeft(grid_.cells(), cell, MaterialClass::Rigid) + 1) >= 0;
  return liftIfUnsteady(standingAt(cell, known ? std::min(most, immovable) : immovable), most);
}

Body* Tumble::liftTower(Index cell, double most) {
  const Index run = skipLeft(grid_.cells(), cell, MaterialClass::Rigid) + 1;
  if (1000.0 * towerOfRun_.find(run) > most) return nullptr;
  const Spans tower = towerAt(grid_, cell, effort_);
  const double steadiness = tower.empty() ? immovable : steadinessOf(grid_, tower);
  if (steadiness > most) {
    towerOfRun_.add(run, floorOf(std::min(steadiness, immovable) / 1000));
    return nullptr;
  }
  report(Incident::Topples, middleOf(grid_.pointOf(tower.front().begin)),
         static_cast<double>(cellsIn(tower)), grid_.contents(cell));
  return &lift(tower);
}

void Tumble::root(Index cell, double heaviest) {
  noteSteady(standingAt(cell, heaviest), immovable);
}

/// The part goes on as the whole was moving.
Body& Tumble::addPart(Form::Cells cells, const Body& whole) {
  Body& part = add(std::move(cells), whole.pose, 0);
  part.home = cellFor(ground_, whole, part.form.heart.at);
  part.motion.velocity = whole.velocityAt(part.pose.place);
  part.motion.spin = whole.motion.spin;
  part.fragileFrom = whole.fragileFrom;
  bodies_.wake(part);
  return part;
}

/// `hardness` is the speed of the blow.
void Tumble::breakUp(Body& body, Vec at, double hardness) {
  constexpr std::size_t leastToBreakAgain = 200;
  constexpr int framesToHold = 20;
  remove(body);
  report(Incident::Breaks, at, static_cast<double>(body.form.cells.own.size()),
         body.form.heart.contents);
  const auto scattered = [&](Point cell) {
    const Vec away = body.pose.toWorld(middleOf(cell)) - body.pose.place;
    return Vec{scatterOf(cell, 3) + away.x / body.form.radius, (scatterOf(cell, 4) + 1) / 2} *
           hardness;
  };
  Wreckage wreckage = shatter(body.form, body.pose.toOwn(at), grid_.materials());
  for (std::vector<PieceCell>& cells : wreckage.shards) {
    const bool large = cells.size() >= leastToBreakAgain;
    Body& shard = addPart({std::move(cells)}, body);
    shard.fragileFrom = large ? ground_.frame + framesToHold : std::numeric_limits<int>::max();
    shard.motion.velocity += scattered(shard.form.heart.at) * 0.25;
    shard.motion.spin += scatterOf(shard.form.heart.at, 5) * hardness * 0.15 / shard.form.radius;
  }
  for (const auto& [own, contents] : wreckage.loose) {
    const Vec place = body.pose.toWorld(middleOf(own));
    // Rubble near the blow is thrown back from it, and the rest goes on.
    const double near = std::max(0.0, 1 - (place - at).length() / body.form.radius);
    debris_.launch(
        contents, place,
        body.velocityAt(place) * (0.6 * (1 - near)) + scattered(own) * (0.3 + 0.4 * near),
        cellFor(ground_, body, own));
  }
}

void Tumble::spill(Body& body) {
  constexpr double fastestToRun = 45;
  remove(body);
  addPart({body.form.cells.own, {}, body.form.cells.air}, body);
  for (const auto& [own, contents] : body.form.cells.load) {
    const Vec place = body.pose.toWorld(middleOf(own));
    const Vec velocity = body.velocityAt(place);
    if (isGrain(contents.material) && velocity.length() < fastestToRun) {
      debris_.pour(contents, cellFor(ground_, body, own));
    } else {
      debris_.launch(contents, place, velocity + Vec{scatterOf(own, 3), scatterOf(own, 4)} * 8,
                     cellFor(ground_, body, own));
    }
  }
}

}  // namespace scree::weight
