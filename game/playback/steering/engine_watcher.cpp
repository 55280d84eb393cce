#include "game/playback/steering/engine_watcher.hpp"

#include <algorithm>
#include <iterator>

#include "engine/rules/parts.hpp"
#include "game/playback/motion/throws.hpp"

namespace scree {
namespace {

/// Past these the picture would need too much memory, and time for each tick.
constexpr Count mostGrains = 17'000'000;
constexpr std::size_t mostWaiting = 4'000'000;
constexpr std::size_t mostOpenings = 1'500'000;
constexpr std::size_t mostBlasts = 2'000;
constexpr Count mostChanges = 3'000'000;

}  // namespace

EngineWatcher::EngineWatcher(Session& session, LiveWorld& world)
    : session_(session),
      world_(world),
      engine_(session.grid()),
      openings_(engine_, world.picture.flux),
      runs_(2 * static_cast<std::size_t>(engine_.width() + engine_.height() + 1)),
      steps_(static_cast<std::size_t>(engine_.width()) + 1) {}

void EngineWatcher::forget() {
  openings_.forgetAll();
  for (const std::size_t diagonal : std::exchange(usedDiagonals_, {})) runs_[diagonal].clear();
  std::ranges::fill(steps_, 0);
  runCount_ = 0;
}

bool EngineWatcher::play(Position target, Shown shown) {
  const Move* const move = session_.timeline().moveAt(session_.position());
  const bool poured = pours(move);
  lit_ = std::exchange(alight, {});
  fallen_.clear();
  shown_ = shown;
  window_.reset();
  lone_.reset();
  loose_.clear();
  rows_ = grains_ = otherCells_ = longestDrop_ = 0;
  flown_ = overloaded_ = reacted_ = flowed_ = false;
  openings_.forgetFlux();
  session_.play(target, this);
  addUpRuns();
  if (overloaded_) return false;
  // In an edit nothing has settled, and the liquids stay where they were painted.
  const bool stirs = flowed_ || reacted_ || window_ || grains_ > 0;
  if (stirs && session_.timeline().simulation().hasLiquidsOrDrains()) world_.liquids.takeFromGrid();
  constexpr int slight = 3;
  if (poured && window_ && !world_.picture.steered())
    world_.reconciler.catchUp(longestDrop_ <= slight && grains_ == 0);
  lightTheFire(move);
  if (!startPieces()) return false;
  for (const Index at : loose_) {
    world_.sand.loosen(at);
    world_.picture.effort.spend(1 + world_.picture.openings.takeEffort());
  }
  world_.expect(poured && (rows_ == 0 || reacted_) ? std::nullopt : std::optional(rows_),
                grains_ + otherCells_);
  return true;
}

bool EngineWatcher::startPieces() {
  if (!world_.picture.steered()) {
    // A re-enactment's pieces are not quite where the caught ones are, so they are found anew.
    if (shown_ == Shown::Reenactment) world_.bodies.replace();
    world_.bodies.setFree();
    world_.bodies.findLoose(fallen_);
  } else if (window_) {
    return world_.bodies.matchToResult(*window_);
  } else if (shown_ != Shown::Nothing) {
    world_.bodies.replace();
  }
  return true;
}

void EngineWatcher::lightTheFire(const Move* move) {
  if (world_.fires.state().unlit.empty() && world_.fires.state().blasts.empty()) return;
  const std::vector<AnyShape>* const shapes = detail::shapesOf(move);
  for (const AnyShape& shape :
       shapes != nullptr ? std::span(*shapes) : std::span<const AnyShape>()) {
    if (!std::holds_alternative<Fire>(shape)) continue;
    for (const Span span : spansOf(shape, world_.picture.grid)) {
      for (Index at = span.begin; at < span.end; ++at) lit_.push_back(at);
    }
  }
  // In a catch, the engine had each moving grain where the picture has it. Those that the fire does
  // not pin are loosened again.
  if (shown_ != Shown::Nothing)
    std::ranges::copy(world_.fires.stopMovingFuel(), std::back_inserter(loose_));
  world_.fires.light(lit_);
}

void EngineWatcher::cellsChanged(const Grid& after, Span span, Cause cause) {
  if (overloaded_) return;
  flowed_ = flowed_ || cause == Cause::Flowed;
  if (cause == Cause::Flowed) return;
  reacted_ = true;
  const bool fire = cause == Cause::Burnt || cause == Cause::Shattered;
  // A solid that comes or goes renumbers the segments above it, and so voids the flux. Only a fire
  // that comes before any motion can be allowed for, by counting its cells as gone from the start.
  const bool inMotion = grains_ > 0 || window_ || !world_.picture.flux.met();
  if (world_.picture.steered() && (!fire || inMotion)) {
    forget();
    world_.enter(Mode::Approximate);
  }
  const Rect row = after.rectOf(span);
  openings_.forget(row.low.column, row.high.column);
  const auto changes = [&] {
    return std::ssize(world_.fires.state().unlit) + std::ssize(world_.reactions.pending);
  };
  const Count before = changes() + world_.reactions.surplus.toBurn;
  const double now = world_.reconciler.clock().now;
  if (cause == Cause::Burnt && row.low == lone_ && row.high == lone_) {
    ++world_.reactions.surplus.toBurn;
  } else if (fire) {
    world_.fires.addUnlit(span, after, cause == Cause::Shattered, now);
  } else if (cause == Cause::Eaten || isSolid(after[span.begin])) {
    world_.reactions.pending.push_back({span.begin, after.contents(span.begin), now});
  }
  otherCells_ += changes() + world_.reactions.surplus.toBurn - before;
  if (changes() > mostChanges) overload();
}

void EngineWatcher::dropPoured(Point source, Cell liquid) {
  flowed_ = true;
  lone_.reset();
  ++otherCells_;
  world_.liquids.add(source, liquid, 1);
}

/// A charge burns before it blasts, so a blast whose middle is not marked to burn is a bomb's.
void EngineWatcher::blasted(Point middle, int radius) {
  reacted_ = true;
  if (overloaded_ || middle == lone_) return;
  if (world_.fires.state().blasts.size() == mostBlasts) return overload();
  world_.fires.addBlast(middle, radius,
                        world_.picture.fireMarkAt(engine_.indexOf(middle)) != FireMark::Burns);
}

void EngineWatcher::overload() {
  overloaded_ = true;
  forget();
}

/// Many grains take the same way, so each diagonal's openings are gone through once for all of
/// them.
void EngineWatcher::addUpRuns() {
  NetFlux& flux = world_.picture.flux;
  for (const std::size_t diagonal : usedDiagonals_) {
    const bool rightwards = diagonal < runs_.size() / 2;
    const int offset = static_cast<int>(diagonal % (runs_.size() / 2));
    Run all = runs_[diagonal].front();
    for (const Run run : runs_[diagonal]) {
      ++steps_[run.first];
      --steps_[run.end];
      all = {std::min(all.first, run.first), std::max(all.end, run.end)};
    }
    runs_[diagonal].clear();
    int grains = 0;
    for (int left = all.first; left <= all.end; ++left) {
      grains += std::exchange(steps_[static_cast<std::size_t>(left)], 0);
      if (grains == 0) continue;
      const Height height(rightwards ? offset - left : offset + left + 1 - engine_.width());
      flux.add(openings_.fluxAt(Column(left), height), rightwards ? grains : -grains);
    }
    world_.picture.effort.spend((all.end - all.first) / 4 + openings_.takeEffort());
    if (flux.openingCount() > mostOpenings) return overload();
  }
  usedDiagonals_.clear();
  runCount_ = 0;
}

void EngineWatcher::trace(std::span<const Index> path) {
  Point from = engine_.pointOf(path.front());
  for (const Index turn : path.subspan(world_.picture.steered() ? 1 : path.size())) {
    const Point to = engine_.pointOf(turn);
    if (to.column != from.column) {
      const int diagonal = to.column > from.column
                               ? from.height.value + from.column.value
                               : static_cast<int>(runs_.size() / 2) + from.height.value -
                                     from.column.value + engine_.width();
      std::vector<Run>& runs = runs_[static_cast<std::size_t>(diagonal)];
      if (runs.empty()) usedDiagonals_.push_back(static_cast<std::size_t>(diagonal));
      runs.push_back({static_cast<std::uint16_t>(std::min(from.column, to.column).value),
                      static_cast<std::uint16_t>(std::max(from.column, to.column).value)});
      ++runCount_;
    }
    from = to;
  }
  constexpr std::size_t batch = 1 << 20;
  if (runCount_ > batch) addUpRuns();
  if (++grains_ > mostGrains || world_.waiting.size() > mostWaiting) overload();
}

void EngineWatcher::grainPoured(std::span<const Index> path, CellContents grain) {
  if (overloaded_) return;
  const Point source = engine_.pointOf(path.front());
  Point landing = source;
  for (const Index turn : path) {
    if (engine_.pointOf(turn).column != source.column) break;
    landing = engine_.pointOf(turn);
  }
  world_.waiting.push_back({source, grain, jetAt ? jetAt(source) : Jet{},
                            openings_.segmentAt(source).number, landing.height});
  lone_.reset();
  if (engine_.materials()[grain.material].burns) {
    const Point rest = engine_.pointOf(path.back());
    const auto joins = [&](Point side) { return engine_[side] == grain.material; };
    if (std::ranges::none_of(rules::detail::cellsBeside(rest), joins)) lone_ = rest;
  }
  trace(path);
}

void EngineWatcher::grainSlid(std::span<const Index> path, CellContents /*grain*/) {
  if (overloaded_) return;
  const PictureState& picture = world_.picture;
  const Index below = path.front() - engine_.pitch();
  // Liquid may still be in the picture's grid, and holds no grain up.
  const auto open = [&](Index at) { return isOpen(picture.grid[at]) && !picture.holdsGrain(at); };
  if (open(below - 1) || open(below) || open(below + 1) || path.size() == 1)
    loose_.push_back(path.front());
  rows_ += engine_.heightOf(path.front()) - engine_.heightOf(path.back());
  trace(path);
}

void EngineWatcher::piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) {
  if (overloaded_) return;
  addUpRuns();
  Rect swept = engine_.rectOf(spans.front().from);
  for (const auto& [from, drop] : spans) {
    swept = swept.joined(engine_.rectOf(from))
                .joined(engine_.rectOf(from.shifted(-drop * engine_.pitch())));
    rows_ += Count{drop} * from.length();
    otherCells_ += from.length();
    longestDrop_ = std::max(longestDrop_, drop);
    fallen_.push_back({from.begin, from.begin + 1});
  }
  openings_.forget(swept.low.column, swept.high.column);
  window_ = window_ ? window_->joined(swept) : swept;
}

void EngineWatcher::piecesFlew(const Grid& before, std::span<const FallingSpan> spans) {
  piecesFell(before, spans);
  flown_ = true;
}

void EngineWatcher::stickFlew(const Stick& stick, Point stop, Cell struck) {
  cueHit(world_.picture, stick, stop, {struck, {}, engine_.dye(engine_.indexOf(stop))});
  if (struck != Cell::Outside) lit_.push_back(engine_.indexOf(stop));
  if (rules::detail::impactIn(engine_, stick, stop).effect != detail::Impact::Effect::Breaks)
    return;
  openings_.forget(stop.column, stop.column);
  world_.picture.openings.forget(stop.column, stop.column);
  world_.picture.grid.set(stop, Cell::Empty);
}

void EngineWatcher::rockBlocked(Point source) {
  constexpr std::size_t worthShowing = 8;
  Happenings& told = world_.picture.happenings;
  const bool fromATap = tapsOf(session_.timeline().moveAt(session_.position())) != nullptr;
  if (!fromATap && told.cues.size() < worthShowing) told.cue(Cue::Kind::Blocked, centreOf(source));
}

void EngineWatcher::painted(const Grid& /*after*/, std::span<const Span> spans) {
  if (std::exchange(flown_, false) || overloaded_) return;
  addUpRuns();
  forget();
  if (shown_ == Shown::Reenactment) {
    world_.takeOnCatch();
  } else if (shown_ == Shown::Nothing && !spans.empty()) {
    world_.copy(spans);
    world_.picture.happenings.cue(Cue::Kind::Paint, centreOf(engine_.pointOf(spans.front().begin)));
  }
}

}  // namespace scree
