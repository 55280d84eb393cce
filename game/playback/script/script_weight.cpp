// How the script's tumbles play and its floating pieces move; and how a gesture stops a tumble.
#include <algorithm>

#include "engine/weight/footprint.hpp"
#include "engine/weight/spans.hpp"
#include "game/playback/motion/spans.hpp"
#include "game/playback/script/script.hpp"

namespace scree {
namespace {

void cueIncident(const TumbleRecord::Incident& incident, Happenings& told) {
  using enum TumbleRecord::Incident::Kind;
  const glm::vec2 at = onStage(incident.at);
  const auto amount = static_cast<float>(incident.amount);
  const auto [material, tint, dye] = incident.contents;
  if (incident.kind != Splashes) told.action = at;
  switch (incident.kind) {
    case Topples:
      return told.cue(Cue::Kind::Creak, at, amount, material, dye);
    case Breaks:
      return told.cue(Cue::Kind::Crash, at, amount, material, dye);
    case Splashes:
      return told.cue(Cue::Kind::Splash, at, std::sqrt(amount) / 2, material);
    case Strikes:
      told.cue(Cue::Kind::Thud, at, amount);
      return told.cue(Cue::Kind::Impact, at, amount, material, dye);
  }
}

/// The items of a list whose frames are from `first` up to, but without, `end`.
template <class Item>
std::span<const Item> inFrames(const std::vector<Item>& items, int first, int end) {
  return {std::ranges::lower_bound(items, first, {}, &Item::frame),
          std::ranges::lower_bound(items, end, {}, &Item::frame)};
}

/// A drop that one piece after another has pushed aside goes straight to its last place. Drawn for
/// each push, such drops could be more than their pool has.
std::vector<TumbleRecord::Displaced> netOf(std::span<const TumbleRecord::Displaced> pushes) {
  std::vector<TumbleRecord::Displaced> net;
  weight::IndexMap byLastPlace;
  for (const TumbleRecord::Displaced& push : pushes) {
    int number = byLastPlace.find(push.from);
    if (number < 0 || net[static_cast<std::size_t>(number)].liquid != push.liquid) {
      number = static_cast<int>(net.size());
      net.push_back(push);
    }
    net[static_cast<std::size_t>(number)].to = push.to;
    byLastPlace.set(push.from, -1);
    byLastPlace.set(push.to, number);
  }
  return net;
}

Block::Speed speedOf(Vec velocity, double spin = 0) {
  const auto whole = [](double part) {
    return std::clamp(static_cast<int>(std::lround(part)), -Block::Speed::most, Block::Speed::most);
  };
  return {whole(velocity.x), whole(velocity.y), whole(spin * Block::Speed::spinsInARadian)};
}

}  // namespace

void Script::write(const TumbleRecord::Write& change) {
  const auto& [frame, at, was, becomes] = change;
  Grid& grid = picture_.grid;
  const Point cell = grid.pointOf(at);
  if (isLiquid(was)) return liquids_.draw(cell, was);
  if (isLiquid(becomes.material)) return liquids_.add(cell, becomes.material, 1);
  if (isRigid(was) || isRigid(becomes.material)) picture_.openings.forget(cell.column, cell.column);
  if (bodies_.holds(at)) bodies_.cut({{at, at + 1}});
  if (picture_.motion[at] != GrainMotion::None) picture_.wipe({at, at + 1});
  grid.put(at, becomes);
}

/// `progress` counts the frames that are done.
bool Script::tumble(CuedStep& cued, const TumbleStep& step, float seconds) {
  const TumbleRecord& record = *step.record;
  if (std::exchange(cued.stage, CuedStep::Stage::Begun) == CuedStep::Stage::Waiting) {
    cued.film = std::make_shared<TumbleFilm>(step.record, picture_.grid);
  } else {
    cued.clock += seconds * picture_.gravity.tumblingRate() * TumbleRecord::framesASecond;
  }
  const int first = static_cast<int>(cued.progress);
  const int end = static_cast<int>(cued.clock) + 1;
  const std::span writes = inFrames(record.writes, first, end);
  const bool lands = first <= record.frames && record.frames < end;
  const std::vector displaced =
      lands ? netOf(record.displaced) : std::vector<TumbleRecord::Displaced>();
  for (const auto& [from, to, liquid] : displaced)
    liquids_.draw(picture_.grid.pointOf(from), liquid);
  for (const TumbleRecord::Write& change : writes) write(change);
  if (lands) liquids_.deliver(displaced);
  for (const TumbleRecord::Incident& incident : inFrames(record.incidents, first, end))
    cueIncident(incident, picture_.happenings);
  picture_.happenings.rocksLanded += std::ssize(writes) / 64;
  picture_.fallen +=
      TumbleStep::rowsForAFrame * (std::min(end, record.frames) - std::min(first, record.frames));
  picture_.effort.spend(std::ssize(writes) + std::ssize(record.tracks) +
                        std::ssize(record.flights) / 8);
  cued.progress = static_cast<std::uint32_t>(end);
  if (cued.clock >= static_cast<float>(record.frames) + TumbleFilm::framesToFade) {
    cued.stage = CuedStep::Stage::Done;
    cued.film.reset();
  }
  return true;
}

void Script::findTurning() {
  turning_.clear();
  for (const std::size_t number : tumbling_) {
    const CuedStep& cued = state_.steps[number];
    turning_.emplace_back(cued.film, cued.film->piecesAt(cued.clock));
  }
}

CellContents Script::turningAt(Point cell) const {
  for (const auto& [film, pieces] : turning_) {
    if (const CellContents found = film->contentsAt(pieces, cell); found.material != Cell::Empty)
      return found;
  }
  return {};
}

/// Puts what is in the air into the grid, where it hangs until the gesture ends. Only a piece that
/// falls straight goes on.
void Script::suspend(const CuedStep& cued) {
  Grid& grid = picture_.grid;
  const weight::IsFree isFree = [&](Index at) { return picture_.open(at) && picture_.freeAt(at); };
  const auto putDown = [&](std::vector<PieceCell> cells, const Pose& pose, Point heart) {
    std::vector<Index> places = weight::squareFootprint(grid, cells, pose, isFree);
    if (places.empty()) places = weight::footprint(grid, cells, pose, roomBeside(heart), isFree);
    std::vector<Span> spans;
    for (std::size_t cell = 0; const Index at : places) {
      grid.put(at, cells[cell++].contents);
      spans.push_back({at, at + 1});
    }
    mergeSpans(spans);
    picture_.effort.spend(8 * std::ssize(places));
    return spans;
  };
  std::vector<TumbleFilm::Thrown> loose = cued.film->thrownAt(cued.clock);
  for (const auto& [track, pose, velocity, spin] : cued.film->piecesAt(cued.clock)) {
    std::vector<PieceCell> rigid;
    for (const PieceCell& cell : track->cells) {
      if (isRigid(cell.contents.material)) {
        rigid.push_back(cell);
      } else {
        loose.push_back({cell.contents, pose.toWorld(middleOf(cell.at)), {}});
      }
    }
    const PieceCell heart =
        std::ranges::min(rigid, {}, [centre = pose.centre](const PieceCell& cell) {
          return (middleOf(cell.at) - centre).length();
        });
    std::vector<Span> spans = putDown(rigid, pose, cellAt(pose.toWorld(middleOf(heart.at))));
    const float rate = picture_.gravity.tumblingRate();
    if (velocity.y < 0 && velocity.x == 0 && spin == 0 && !spans.empty()) {
      bodies_.add({.spans = std::move(spans),
                   .speed = static_cast<float>(-velocity.y) * rate,
                   .tumblingRate = rate});
    } else if (velocity != Vec{} || spin != 0) {
      picture_.suspended.push_back({std::move(spans), speedOf(velocity, spin)});
    }
  }
  for (const auto& [contents, place, velocity] : loose) {
    const Point cell = cellAt(place);
    if (isLiquid(contents.material)) {
      liquids_.add(grid.pointOf(roomBeside(cell)), contents.material, 1);
      continue;
    }
    std::vector<Span> spans = putDown({PieceCell{cell, contents}}, {}, cell);
    if (velocity != Vec{}) picture_.suspended.push_back({std::move(spans), speedOf(velocity)});
  }
  picture_.openings.forgetAll();
}

/// A cell of the world that is not fixed: `cell`, or the nearest one in its row or column.
Index Script::roomBeside(Point cell) const {
  const Grid& grid = picture_.grid;
  cell = {std::clamp(cell.column, Column(1), Column(grid.width())),
          std::clamp(cell.height, Height(1), grid.top())};
  for (int away = 0; away < grid.height(); ++away) {
    for (const Point other :
         {cell.moved(0, away), cell.moved(-away, 0), cell.moved(away, 0), cell.moved(0, -away)}) {
      if (grid.bounds().contains(other) && !isFixed(grid[other])) return grid.indexOf(other);
    }
  }
  return grid.indexOf(cell);
}

/// It waits until all that comes before it is done.
bool Script::handOver(std::size_t number, const FluxStep& step) {
  if (number > 0) return false;
  picture_.openings.forgetAll();
  for (const auto& [opening, net] : step.flux) picture_.flux.add(picture_.flux.of(opening), net);
  // Pieces that are too many to show are put right at the end.
  if (step.window && !bodies_.matchToResult(*step.window)) bodies_.replace();
  for (const Index at : step.loose) sand_.loosen(at);
  picture_.effort.spend(std::ssize(step.loose) + picture_.openings.takeEffort());
  state_.steps.front().stage = CuedStep::Stage::Done;
  return true;
}

/// How far the liquid beside a hull has gone past where the engine had it, in the way that the hull
/// is to go. It is negative while that has yet to come; but a level that will never fall is not
/// waited for.
float Script::rowsPastItsLevel(const FloatStep& step) const {
  if (step.drift.up == 0 || !liquids_.outOfGrid()) return 0;
  float level = 0;
  float last = 0;
  for (const Span run : step.hull) {
    for (const Index side : {run.begin - 1, run.end}) {
      if (weight::contains(step.hull, side)) continue;
      Point cell = picture_.grid.pointOf(side);
      level = std::max(level, liquids_.surfaceAt(cell));
      for (; isLiquid(picture_.result[cell]); ++cell.height)
        last = std::max(last, static_cast<float>(cell.height.value));
    }
  }
  const auto waterline = static_cast<float>(step.drift.waterline.value);
  const auto top = static_cast<float>(picture_.grid.heightOf(step.hull.back().begin).value);
  if (waterline > top) return step.drift.up > 0 ? std::min(0.0F, level - top) : 0;
  return step.drift.up > 0
             ? level - waterline + 0.3F
             : std::max(waterline + 1.2F - level, std::min(0.0F, last + 1.2F - level));
}

bool Script::drift(CuedStep& cued, const FloatStep& step, float seconds, Urgency urgency) {
  if (cued.stage == CuedStep::Stage::Begun) {
    cued.clock += seconds;
    if (cued.clock * picture_.gravity.floatingSpeed() >= 1) cued.stage = CuedStep::Stage::Done;
    return true;
  }
  // The picture spreads a pool's top row, so it may never come nearer than a row.
  const float past = rowsPastItsLevel(step);
  if (urgency == Urgency::Patient && past < -std::min(cued.ready, 0.9F)) return false;
  Grid& grid = picture_.grid;
  const Index by = step.drift.right + step.drift.up * grid.pitch();
  // The picture's pool may have run ahead and covered the hull. That liquid goes first, or it would
  // be lifted out of the pool.
  std::vector<Point> covered;
  weight::forEachCell(step.drift.up > 0 ? weight::entered(step.hull, by) : weight::Spans(),
                      [&](Index at) {
                        if (liquids_.wets(grid.pointOf(at))) covered.push_back(grid.pointOf(at));
                      });
  for (std::size_t next = 0; const auto& [from, to, liquid] : step.trades)
    liquids_.draw(next < covered.size() ? covered[next++] : grid.pointOf(from), liquid);
  const std::vector<Span> solids =
      cellsWhere(step.hull, [&](Index at) { return isSolid(grid[at]); });
  std::vector<CellContents> contents;
  weight::forEachCell(solids, [&](Index at) {
    CellContents& own = contents.emplace_back(grid.contents(at));
    if (isRigid(own.material))
      own.tint = static_cast<Tint>(static_cast<int>(own.tint) - step.drift.up);
    grid.set(at, Cell::Empty);
  });
  weight::forEachCell(solids, [&, next = contents.begin()](Index at) mutable {
    if (picture_.motion[at + by] != GrainMotion::None) picture_.wipe({at + by, at + by + 1});
    grid.put(at + by, *next++);
  });
  for (const Span span : step.drift.up != 0 ? solids : std::vector<Span>())
    picture_.lowered.push_back({span, -step.drift.up});
  const Rect bounds = weight::boundsOf(grid, step.hull).grown(1).clipped(grid.bounds());
  picture_.openings.forget(bounds.low.column, bounds.high.column);
  liquids_.deliver(step.trades);
  if (!solids.empty()) bobbing_.noteMove(solids, weight::shifted(solids, by), step.drift.up);
  for (const Point end : {bounds.low, Point{bounds.high.column, bounds.low.height}}) {
    if (step.splashes && !step.trades.empty())
      picture_.happenings.cue(Cue::Kind::Splash, centreOf(end),
                              std::sqrt(static_cast<float>(bounds.width())),
                              step.trades.front().liquid);
  }
  picture_.fallen += cued.poured ? 0 : FloatStep::rowsForAStep;
  picture_.effort.spend(8 + 2 * std::ssize(contents));
  // One that has fallen behind its pool goes on at once.
  constexpr float farBehind = 2.5F;
  cued.stage = past > farBehind ? CuedStep::Stage::Done : CuedStep::Stage::Begun;
  return true;
}

}  // namespace scree
