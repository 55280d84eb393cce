#include "game/playback/edits/hand.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/world/match.hpp"
#include "game/playback/edits/catching.hpp"
#include "game/playback/edits/painting.hpp"
#include "game/playback/motion/spans.hpp"
#include "game/playback/motion/throws.hpp"

namespace scree {
namespace {

/// Takes the whole part of `due`.
Count takeWhole(double& due) {
  const auto whole = static_cast<Count>(due);
  due -= static_cast<double>(whole);
  return whole;
}

/// The same shape, over whatever its area holds.
AnyShape regardless(AnyShape shape) {
  if (auto* const paint = std::get_if<Shape>(&shape)) paint->behind = false;
  return shape;
}

/// `shape` is a `Shape` or a `Fire`.
decltype(Handiwork::act) actOf(const AnyShape& shape) {
  if (const auto* const fire = std::get_if<Fire>(&shape)) return *fire;
  return std::get<Shape>(shape);
}

}  // namespace

Pour pourOf(const Brush& brush, Point cell, Size world) {
  const int width = std::min(brush.size, world.width);
  const Column first =
      std::clamp(cell.column - (width - 1) / 2, Column(1), Column(world.width - width + 1));
  return {first, first + (width - 1), first,      cell.height,
          width, brush.material,      Side::Left, brush.dye};
}

AnyShape shapeOf(const Brush& brush, std::vector<Point> points) {
  Stroke stroke{std::min(brush.size, maxBrushSize), std::move(points)};
  if (brush.fire) return Fire{std::move(stroke)};
  return Shape{brush.material, std::move(stroke), brush.dye, brush.behind};
}

Hand::Hand(LiveWorld& world, const Session& session, Instant began, double rocksASecond)
    : world_(world),
      session_(session),
      began_(std::move(began)),
      before_(began_.keyframe.lock()),
      reach_((world.beginGesture(), world), world.picture.reached),
      playhead_(session.position()),
      rocksASecond_(rocksASecond) {
  // 1000 stands for a world that is quite still.
  work_.moment = world.moving() ? std::min(999, static_cast<int>(world.progress() * 1000)) : 1000;
  takeSourcesIfReached();
  world.noteChange();
}

void Hand::takeSourcesIfReached() {
  if (sources_) return;
  const Position at = session_.position();
  const Move* const move =
      at.move == began_.playhead.move ? session_.timeline().moveAt(at) : nullptr;
  const auto isReached = [&](const Rect& mouth) {
    for (Point cell = mouth.low; cell.column <= mouth.high.column; ++cell.column) {
      if (!world_.picture.reached.has(cell) && isOpen(world_.picture.grid[cell])) return false;
    }
    return true;
  };
  const Pour* const pour = rocksASecond_ > 0 ? std::get_if<Pour>(move) : nullptr;
  if (pour != nullptr && !isReached({{pour->first, pour->height}, {pour->last, pour->height}}))
    return;
  if (tapsOf(move) != nullptr && std::ranges::any_of(session_.taps(), [&](const Tap& tap) {
        return tap.due() > 0 && !isReached(tap.mouth());
      }))
    return;
  sources_ = {session_.taps()};
  if (pour != nullptr) pour_ = pour->slice(at.part, pour->count);
  // The next move begins only when the gesture has ended.
  if (at.move != began_.playhead.move) roundsLeft_ = 0;
  if (tapsOf(move) != nullptr && partsOf(*move) < maxCount) roundsLeft_ = partsOf(*move) - at.part;
}

detail::Sources Hand::sources() const {
  detail::Sources sources = sources_.value_or(detail::Sources{session_.taps()});
  if (session_.position() != began_.playhead) sources.began = began_.playhead;
  return sources;
}

void Hand::takeOver() {
  brush_.reset();
  needsCatch_ = true;
  seconds_ = 0;
}

/// Each act sets the rate, so that none inherits that of the last.
void Hand::recordAct(decltype(Handiwork::act) act, int pourRate) {
  work_.act = std::move(act);
  work_.pourRate = pourRate;
}

std::vector<Span> Hand::cellsUnder(const AnyShape& shape, Walls walls) {
  // What it covers may depend on the cells of a tumbling piece.
  if (world_.script.state().tumbles())
    release(reach_.take(spansOf(regardless(shape), world_.picture.grid)));
  Coverage coverage = coverageOf(shape, walls, world_.picture.grid, world_.picture.effort);
  needsCatch_ = needsCatch_ || !coverage.asTheMove;
  const auto* const paint = std::get_if<Shape>(&shape);
  const bool loose =
      paint != nullptr ? canBePoured(paint->material) : std::holds_alternative<Cells>(shape);
  release(reach_.take(coverage.spans, loose));
  // What it spares in the picture may be gone in the engine.
  if (paint != nullptr && paint->behind)
    release(reach_.take(spansOf(regardless(shape), world_.picture.grid)));
  return std::move(coverage.spans);
}

Tint Hand::nextTint() {
  const Simulation& simulation = session_.timeline().simulation();
  return simulation.tintOf(simulation.ledger().rocksTinted + newGrains_++);
}

/// A brush of grains leaves alone those that are moving, or are already as it would paint them. So
/// it does not hold up its own flow.
void Hand::cover(const Shape& shape, const std::vector<Span>& spans, int oneIn) {
  PictureState& picture = world_.picture;
  const Cell material = shape.material;
  world_.holdingPieces = brush_ && isRigid(material);
  world_.pushing = reach_.stirred();
  events_.notePaint(picture.grid, shape, spans);
  if (!isGrain(material) && !shape.behind) return paintCells(world_, spans, material, shape.dye);
  const std::vector<Span> fresh = cellsWhere(spans, [&](Index at) {
    if (picture.grid[at] == material && picture.grid.dye(at) == shape.dye) return false;
    if (picture.motion[at] != GrainMotion::None || (oneIn > 1 && picture.randomBelow(oneIn) != 0))
      return false;
    const bool wet = shape.behind && world_.liquids.covers(picture.grid.pointOf(at));
    needsCatch_ = needsCatch_ || wet;
    return !wet;
  });
  const auto tinted = [this, material] { return isGrain(material) ? nextTint() : Tint{}; };
  paintCells(world_, fresh, material, shape.dye, tinted);
}

void Hand::light(const std::vector<Span>& spans) {
  std::vector<Index> lit;
  for (const Span span : spans) {
    for (Index at = span.begin; at < span.end; ++at) {
      if (world_.picture.fireMarkAt(at) == FireMark::None && world_.fires.canCatch(at))
        lit.push_back(at);
    }
  }
  if (!lit.empty()) world_.fires.light(lit);
  world_.noteChange();
}

/// One cell of each dry stretch of fuel that is alight is enough for the engine.
void Hand::addFires(std::vector<AnyShape>& shapes) const {
  const Grid& grid = world_.picture.grid;
  std::unordered_set<Index> reached;
  const auto isNew = [&](Index at) {
    return !reached.contains(at) && world_.fires.canCatch(at) && reached.insert(at).second;
  };
  for (const Index first : world_.fires.state().alight()) {
    if (!isNew(first)) continue;
    // Liquid is put down by volume, so a little to each side is lit too.
    const Rect cell = grid.rectOf({first, first + 1});
    shapes.emplace_back(Fire{isSolid(grid[first]) ? cell : cell.grown(1).clipped(grid.bounds())});
    for (std::vector<Index> pending{first}; !pending.empty();) {
      const Index at = pending.back();
      pending.pop_back();
      world_.picture.effort.spend(4);
      for (const Index side : {at - 1, at + 1, at - grid.pitch(), at + grid.pitch()}) {
        if (grid[side] != Cell::Outside && isNew(side)) pending.push_back(side);
      }
    }
  }
}

void Hand::apply(const AnyShape& shape, const std::vector<Span>& spans) {
  detail::match(
      shape, [&](const Shape& paint) { cover(paint, spans); }, [&](const Fire&) { light(spans); },
      [&](const Cells& cells) { paintBlock(world_, *cells.block, spans); },
      [&](const Blast&) { deferred_.push_back(shape); },
      [&](const Flip&) { deferred_.push_back(shape); });
  reach_.forgetShafts(spans);
}

void Hand::draw(const Brush& brush, std::span<const Point> points) {
  if (!brush_) recordAct(actOf(shapeOf(brush, {})), brush.pourRate);
  std::vector<Point> added(points.begin(), points.end());
  if (!path().empty()) added.insert(added.begin(), path().back());
  for (const Point point : points) {
    if (path().empty() || path().back() != point) path().push_back(point);
  }
  const bool begins = !brush_;
  if (begins) brush_ = brush;
  if (brush_->pourRate > 0) {
    brushDue_ += begins ? brush.size : 0;
    return runBrush(0);
  }
  const AnyShape shape = shapeOf(*brush_, std::move(added));
  apply(shape, cellsUnder(shape, brush_->walls));
  if (begins && !brush.fire)
    world_.picture.happenings.cue(Cue::Kind::Paint, centreOf(points.front()));
}

void Hand::paint(const AnyShape& shape, Walls walls) {
  const Grid& grid = world_.picture.grid;
  needsCatch_ = needsCatch_ || brush_ || areaOf(shape) == nullptr;
  const std::vector<Span> spans = cellsUnder(shape, walls);
  // A shape takes no time, so a replay need not act it out. One that is not the whole move is
  // recorded by an empty stand-in.
  if (!brush_) recordAct(needsCatch_ ? Shape{Cell::Empty, grid.bounds()} : actOf(shape));
  apply(shape, spans);
  if (!spans.empty() && !std::holds_alternative<Fire>(shape))
    world_.picture.happenings.cue(Cue::Kind::Paint, centreOf(grid.pointOf(spans.front().begin)));
}

detail::Impact impactIn(const LiveWorld& world, const Stick& stick, Point stop) {
  const PictureState& picture = world.picture;
  const Index at = picture.grid.indexOf(stop);
  const bool wet = picture.motion[at] == GrainMotion::None && !world.fires.canCatch(at);
  return detail::impactOf(stick, stop, struckAt(stop, picture).material, wet, picture.grid);
}

Point reachAlong(const Stick& stick, Point stop, Reach& reach, LiveWorld& world) {
  // A tumbling piece has no cells until the gesture has reached it.
  if (world.picture.turningAt(stop).material != Cell::Empty) {
    if (reach.take(Blast{stop, 0})) world.release();
    stop = stopOf(stick, world.picture);
  }
  const detail::Impact impact = impactIn(world, stick, stop);
  if (impact.effect != detail::Impact::Effect::None && reach.take(stick, impact)) world.release();
  return stop;
}

void Hand::strike(const Stick& stick, Point stop) {
  needsCatch_ = true;
  if (!brush_) recordAct(stick);
  stop = reachAlong(stick, stop, reach_, world_);
  const Index at = world_.picture.grid.indexOf(stop);
  const bool falling = world_.picture.motion[at] != GrainMotion::None;
  const detail::Impact impact = impactIn(world_, stick, stop);
  switch (impact.effect) {
    case detail::Impact::Effect::Blasts:
      deferred_.emplace_back(Blast{impact.at, impact.radius});
      return;
    case detail::Impact::Effect::Lights:
      if (!falling) return light({{at, at + 1}});
      // The picture lights only what rests, so a moving grain is left to the engine.
      deferred_.emplace_back(Fire{Rect{stop, stop}});
      return;
    case detail::Impact::Effect::Breaks: {
      const std::vector<Span> bite = detail::biteOf(stick, stop, world_.picture.grid);
      events_.noteBite(stick, stop, bite);
      world_.holdingPieces = true;
      return paintCells(world_, bite, Cell::Empty, Dye::None);
    }
    case detail::Impact::Effect::None:
      return;
  }
}

void Hand::setOff(const Blast& blast) {
  needsCatch_ = true;
  if (!brush_) recordAct(blast);
  release(reach_.take(blast));
  deferred_.emplace_back(blast);
}

void Hand::turnTap(const Rect& mouth, Taps taps) {
  needsCatch_ = true;
  recordAct(Shape{Cell::Empty, mouth});
  const Span row = world_.picture.grid.rowOf(mouth, mouth.low.height);
  release(reach_.take({&row, 1}));
  sources_ = {std::move(taps)};
}

bool Hand::give(Point source, Cell material, Dye dye, Jet jet) {
  if (!isOpen(world_.picture.grid[source])) return false;
  release(reach_.takeSource(source, isLiquid(material) ? 0 : jet.spread));
  if (isLiquid(material)) {
    world_.liquids.add(source, material, 1);
  } else {
    world_.waiting.push_back({source, {material, nextTint(), dye}, jet});
  }
  needsCatch_ = true;
  return true;
}

void Hand::runTaps(detail::Sources& sources, float seconds) {
  roundsDue_ += seconds * roundsASecond;
  for (Count rounds = takeWhole(roundsDue_); rounds > 0; --rounds) {
    if (world_.backedUp(rateOf(sources.taps) + rocksASecond_ + work_.pourRate)) return;
    if (roundsLeft_ && sources.poured == *roundsLeft_) return;
    if (roundsLeft_) ++sources.poured;
    for (Tap& tap : sources.taps) {
      const Jet jet = Jet::of(tap, world_.picture.gravity);
      int blocked = 0;
      for (Count due = tap.due(); due > 0 && blocked < tap.width();) {
        const Count given = give({tap.start, tap.height}, tap.material, tap.nextDye(), jet) ? 1 : 0;
        tap.gave(given, tap.start);
        due -= given;
        blocked = given > 0 ? 0 : blocked + 1;
      }
    }
  }
}

void Hand::runPour(detail::Sources& sources, float seconds) {
  if (!pour_ || world_.backedUp(rateOf(sources.taps) + rocksASecond_)) return;
  rocksDue_ += seconds * rocksASecond_;
  const Pour pour = *pour_;
  const Jet jet = Jet::of(rocksASecond_, pour.width(), world_.picture.gravity);
  const Count last = std::min(pour.count, sources.poured + takeWhole(rocksDue_));
  for (; sources.poured < last; ++sources.poured)
    give(pour.source(sources.poured), pour.material, pour.dyeOf(sources.poured), jet);
}

void Hand::runBrush(float seconds) {
  if (!brush_ || brush_->fire || !canBePoured(brush_->material)) return;
  const Brush& brush = *brush_;
  const Grid& grid = world_.picture.grid;
  const Point held = path().back();
  if (brush.pourRate == 0 && isLiquid(brush.material)) {
    // Held in the air, it runs from its whole width.
    const Pour mouth = pourOf(brush, held, grid.size());
    for (Count column = 0; column < mouth.width() && seconds > 0; ++column) {
      const Point source = mouth.source(column);
      release(reach_.takeSource(source, 0));
      if (isOpen(grid[source]) && !world_.liquids.covers(source))
        world_.liquids.add(source, brush.material,
                           0.3F * world_.picture.gravity.topSpeed() * seconds);
    }
    needsCatch_ = true;
    return;
  }
  if (brush.pourRate == 0) {
    constexpr double refillsASecond = 60;
    constexpr int oneIn = 4;
    brushDue_ += seconds * refillsASecond;
    const Shape tip = std::get<Shape>(shapeOf(brush, {held}));
    if (takeWhole(brushDue_) > 0) cover(tip, cellsUnder(tip, brush.walls), oneIn);
    return;
  }
  brushDue_ += static_cast<double>(seconds) * brush.pourRate;
  const Pour pour = pourOf(brush, held, grid.size());
  // What a click gives falls just where it was aimed.
  const Jet jet =
      seconds > 0 ? Jet::of(brush.pourRate, pour.width(), world_.picture.gravity) : Jet{};
  const Count rocks = takeWhole(brushDue_);
  if (world_.backedUp(rateOf(session_.taps()) + rocksASecond_ + brush.pourRate)) return;
  for (Count rock = 0; rock < rocks; ++rock)
    give(pour.source(brushGave_++), pour.material, pour.dye, jet);
}

void Hand::tick(float seconds) {
  seconds_ += seconds;
  if (std::exchange(playhead_, session_.position()) != session_.position()) {
    reach_.followEngine();
    // Taps that have been reached still pour for the engine, if others have not been.
    release(!world_.picture.reached.empty());
  }
  takeSourcesIfReached();
  if (sources_) {
    detail::Sources& sources = *sources_;
    runTaps(sources, seconds);
    runPour(sources, seconds);
  }
  runBrush(seconds);
  release(reach_.spread());
}

void Hand::reachAllOf(const Catch& caught) {
  std::vector<Span> spans;
  for (const Block::Run& run : std::get<Cells>(caught.shapes.front()).block->runs)
    spans.push_back(spanOf(run, world_.picture.grid));
  reach_.followEngine();
  reach_.take(spans, true);
  world_.release();
}

Block Hand::freeze(const Tiles& engine) {
  release(reach_.takeEverything());
  world_.bodies.replace();
  world_.picture.suspended.clear();
  events_ = {};
  return caught(engine)();
}

std::function<Block()> Hand::caught(const Tiles& engine) {
  release(reach_.spread());
  admitAllFree(world_.waiting, world_.picture);
  world_.noteChange();
  Damage damage;
  if (session_.rulesOfAnAct().pieces() == Pieces::Tumble)
    damage = {{}, events_.taken(), events_.blow};
  return [picture = world_.keyframe(), engine, reached = world_.picture.reached, damage,
          newGrains = std::min(newGrains_, maxCount)] {
    Block block = catchOf(*picture, engine, reached, damage);
    block.newGrains = newGrains;
    return block;
  };
}

std::function<std::optional<Move>()> Hand::promise(const Tiles& engine) {
  if (!needsCatch_ && !reach_.stirred() && world_.fires.state().alight().empty() &&
      work_.pourRate == 0) {
    if (const auto* const shape = std::get_if<Shape>(&work_.act))
      return [move = Move(Paint{{*shape}})] { return move; };
    if (const auto* const fire = std::get_if<Fire>(&work_.act))
      return [move = Move(Paint{{*fire}})] { return move; };
  }
  std::function<Block()> block = caught(engine);
  std::vector<AnyShape> fires = deferred_;
  addFires(fires);
  constexpr double longest = 3600;
  work_.milliseconds = static_cast<int>(std::min(seconds_, longest) * 1000);
  if (session_.position() != began_.playhead) work_.from = began_.playhead.part;
  return [block = std::move(block), fires, work = work_]() -> std::optional<Move> {
    std::vector<AnyShape> shapes = shapesOfCatch(block(), fires);
    if (shapes.empty()) return std::nullopt;
    if (!std::holds_alternative<Cells>(shapes.front())) return Paint{std::move(shapes)};
    return Catch{{std::move(shapes)}, Shared(work)};
  };
}

}  // namespace scree
