#include "game/playback/steering/engine_watcher.hpp"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "engine/rules/parts.hpp"
#include "game/playback/motion/throws.hpp"

namespace scree {
namespace {

/// Past these the picture would need too much memory, and time for each tick.
constexpr Count mostGrains = 17'000'000;
constexpr std::size_t mostWaiting = 4'000'000;
constexpr std::size_t mostOpenings = 1'500'000;
constexpr Count mostBlasts = 2'000;
constexpr Count mostChanges = 3'000'000;
constexpr Count longestScript = 600'000;
/// With no reaction, a larger motion is left to the flux even if its order matters.
constexpr Count longestDryScript = 20'000;
/// After a tumble, a longer avalanche is left to the flux.
constexpr Count longestTail = 4'000;
constexpr Count largestSmallWorld = 8'000;
/// In grains and drops a second.
constexpr double fastestScript = 4'000;
constexpr Count mostDrops = 3'000'000;

}  // namespace

EngineWatcher::EngineWatcher(Session& session, LiveWorld& world)
    : session_(session),
      world_(world),
      engine_(session.grid()),
      openings_(engine_, flux_),
      ways_(engine_, world.picture.effort,
            [this](Index from, Index to, Cell liquid) { noteRun(from, to, liquid); }),
      sums_(engine_, world.picture.effort),
      recorder_(engine_),
      runs_(2 * static_cast<std::size_t>(engine_.width() + engine_.height() + 1)),
      steps_(static_cast<std::size_t>(engine_.width()) + 1) {}

void EngineWatcher::forget() {
  openings_.forgetAll();
  for (const std::size_t diagonal : std::exchange(usedDiagonals_, {})) runs_[diagonal].clear();
  std::ranges::fill(steps_, 0);
  runCount_ = 0;
}

/// Finds the cells in which the fires of the moves up to `target` begin.
void EngineWatcher::noteFires(Position target) {
  recorder_.lit = world_.fires.state().alight();
  for (Position at{std::max<Count>(session_.position().move, 0), 0}; at < target; ++at.move) {
    const std::vector<AnyShape>* const shapes = detail::shapesOf(session_.timeline().moveAt(at));
    for (const AnyShape& shape :
         shapes != nullptr ? std::span(*shapes) : std::span<const AnyShape>()) {
      if (!std::holds_alternative<Fire>(shape)) continue;
      for (const Span span : spansOf(shape, engine_)) {
        for (Index cell = span.begin; cell < span.end; ++cell) recorder_.lit.push_back(cell);
      }
    }
  }
}

/// A pour is played in parts, so this must be known before its first grain.
bool EngineWatcher::pourNeedsAScript() {
  bool wet = false;
  if (tapsOf(session_.timeline().moveAt(session_.position())) != nullptr) {
    for (const Tap& tap : session_.taps()) {
      if (tap.due() > 0 && isGrain(tap.material)) noteGrain(tap.material);
      wet = wet || (tap.due() > 0 && isLiquid(tap.material));
    }
  }
  // Grains that land early would dam liquid, and in a small world each one's way can be seen.
  const bool orderShows = wet || engine_.size().cells() <= largestSmallWorld;
  return mixed_ || session_.timeline().simulation().hasFloaters() ||
         (orderShows && rateOf(session_.taps()) <= fastestScript);
}

bool EngineWatcher::play(Position target, Shown shown) {
  poured_ = pours(session_.timeline().moveAt(session_.position()));
  recorder_.take(false);
  noteFires(target);
  ways_.forgetPipes();
  sums_.clear();
  dropRuns_.clear();
  if (!world_.moving()) {
    lastGrain_ = Cell::Empty;
    mixed_ = false;
  }
  flux_ = {};
  openings_.forgetFlux();
  shown_ = shown;
  window_.reset();
  tail_.reset();
  loose_.clear();
  arriving_.clear();
  rows_ = grains_ = otherCells_ = dropsMoved_ = dropsPoured_ = blasts_ = 0;
  flown_ = overloaded_ = flowed_ = tooManySteps_ = chained_ = false;
  scripted_ = !world_.script.idle() || (poured_ && pourNeedsAScript());
  session_.play(target, this);
  addUpRuns();
  const bool handedOver = handsOver();
  if (overloaded_ || (scripted_ && tooManySteps_ && !handedOver)) return false;
  scripted_ = scripted_ || (!poured_ && !tooManySteps_ && grains_ > 0 && (mixed_ || chained_));

  // In an edit nothing has settled, and the liquids stay where they were painted.
  const bool stirs = flowed_ || recorder_.steps() > 0 || window_ || grains_ > 0;
  if (stirs && session_.timeline().simulation().hasLiquidsOrDrains()) world_.liquids.takeFromGrid();
  if (dropsMoved_ >= mostDrops) world_.liquids.followNoFlux();
  const Count changes = recorder_.changes();
  std::vector<StepKind> steps = recorder_.take(poured_);
  if (handedOver) handOver(steps);
  if (shown != Shown::Nothing && (scripted_ || changes > 0)) world_.stopWhatIsFree();
  if (shown != Shown::Nothing) world_.endGesture();
  if (scripted_) {
    world_.script.add(std::move(steps), std::exchange(dropRuns_, {}), sums_, poured_);
  } else if (!steerByFlux(steps)) {
    return false;
  }
  for (const DropRun& run : dropRuns_) sums_.add(run.from, run.to, run.liquid);
  sums_.handOver(world_.liquids);
  const bool settles = !poured_ || (rows_ > 0 && !scripted_);
  world_.expect(
      settles ? std::optional(rows_ + changes * world_.picture.rowsForACell()) : std::nullopt,
      grains_ + otherCells_ + changes + std::max(dropsMoved_, dropsPoured_));
  return true;
}

/// The only steps that this needs are fires. They came before any motion, and so their cells can be
/// counted as gone from the start.
bool EngineWatcher::steerByFlux(std::span<const StepKind> steps) {
  PictureState& picture = world_.picture;
  if (picture.flux.met() && flux_.openingCount() > 0) {
    picture.replaceFlux();
    std::swap(picture.flux, flux_);
    openings_.forgetFlux();
  } else {
    picture.flux.add(flux_);
  }
  world_.waiting.insert(world_.waiting.end(), arriving_.begin(), arriving_.end());
  for (const StepKind& step : steps) {
    if (const auto* const fire = std::get_if<ReactionStep>(&step))
      world_.reconciler.countForced(
          world_.fires.burn(fire->changes, fire->blasts, fire->lit, Steering::Flux));
  }
  if (window_ && !world_.bodies.matchToResult(*window_)) return false;
  world_.bodies.removeIf(&Body::free);
  // What was stopped for a fire to find it goes on, if the fire does not take it.
  const std::unordered_map<Index, float> speeds = std::exchange(world_.script.speeds, {});
  std::ranges::copy(std::views::keys(speeds), std::back_inserter(loose_));
  if (!speeds.empty()) std::ranges::sort(loose_);
  for (const Index at : loose_) {
    const auto speed = speeds.find(at);
    world_.sand.loosen(at, speed != speeds.end() ? speed->second : 0);
    picture.effort.spend(1 + picture.openings.takeEffort());
  }
  return true;
}

/// The flux starts again, from the grid as a tumble or a floating piece has left it.
void EngineWatcher::beginTail() {
  if (tooManySteps_) return overload();
  forget();
  flux_ = {};
  openings_.forgetFlux();
  window_.reset();
  slid_.reset();
  loose_.clear();
  tail_ = recorder_.steps();
}

bool EngineWatcher::handsOver() const {
  return tail_ && slid_ && !poured_ && !mixed_ && recorder_.steps() - *tail_ > longestTail;
}

void EngineWatcher::handOver(std::vector<StepKind>& steps) {
  steps.resize(static_cast<std::size_t>(tail_.value_or(0)));
  const Rect slid = slid_.value_or(Rect{});
  steps.emplace_back(FluxStep{flux_.due(), loose_, window_, slid.joined(window_.value_or(slid))});
  for (DropRun& run : dropRuns_)
    run.after = std::min(run.after, static_cast<std::uint32_t>(steps.size()));
}

bool EngineWatcher::records() {
  // A pour is played in parts, and any later part may react.
  scripted_ = scripted_ || (poured_ && session_.timeline().simulation().mayReact());
  const bool mayReact = session_.timeline().simulation().mayReact();
  tooManySteps_ = tooManySteps_ ||
                  recorder_.steps() > (scripted_ || mayReact ? longestScript : longestDryScript);
  return !tooManySteps_ && (scripted_ || !poured_);
}

/// The flux does not tell grains apart, so it serves only while all that move are of one kind.
void EngineWatcher::noteGrain(Cell material) {
  const Cell last = std::exchange(lastGrain_, material);
  mixed_ = mixed_ || (last != Cell::Empty && last != material);
}

void EngineWatcher::noteRun(Index from, Index to, Cell liquid) {
  if (!scripted_ && recorder_.steps() == 0) return sums_.add(from, to, liquid);
  if (from != to)
    dropRuns_.push_back({from, to, liquid, static_cast<std::uint32_t>(recorder_.steps())});
}

/// A solid that comes or goes renumbers the segments above it, and so voids any flux.
void EngineWatcher::noteReaction() {
  scripted_ =
      scripted_ || recorder_.anyReacted() || grains_ > 0 || window_ || !world_.picture.flux.met();
  ways_.forgetPipes();
  if (recorder_.changes() > mostChanges) overload();
  tooManySteps_ = tooManySteps_ || recorder_.steps() > longestScript;
}

void EngineWatcher::cellsChanged(const Grid& after, Span span, Cause cause) {
  flowed_ = flowed_ || cause == Cause::Flowed;
  if (overloaded_ || cause == Cause::Flowed) return;
  const Rect row = after.rectOf(span);
  openings_.forget(row.low.column, row.high.column);
  if (cause == Cause::Shattered) recorder_.shattered(span);
  if (cause == Cause::Moved && recorder_.floating()) {
    recorder_.floated();
    beginTail();
  }
  if (cause != Cause::Moved) tail_.reset();
  noteReaction();
}

void EngineWatcher::fuelBurnt(Span span, Cell fuel) {
  if (!overloaded_) recorder_.fuelBurnt(span, fuel);
  // What it leaves can move only as each cell goes.
  scripted_ = scripted_ || engine_.materials()[fuel].leaves != Cell::Empty;
}

void EngineWatcher::reacting(const Grid& /*before*/, Index at, Cell material) {
  if (overloaded_) return;
  recorder_.reacting(at, material);
  tail_.reset();
  noteReaction();
  if (tooManySteps_) overload();
}

void EngineWatcher::reacted(const Grid& /*after*/) {
  if (!overloaded_) recorder_.reacted();
}

void EngineWatcher::blasted(Point middle, int radius) {
  if (overloaded_) return;
  if (!poured_ && ++blasts_ > mostBlasts) return overload();
  recorder_.blasted(middle, radius);
}

void EngineWatcher::tumbled(const std::shared_ptr<const TumbleRecord>& record) {
  if (overloaded_ || record->writes.empty()) return;
  scripted_ = flowed_ = true;
  recorder_.tumbled(record);
  beginTail();
  ways_.forgetPipes();
  rows_ += TumbleStep::rowsForAFrame * record->frames;
  otherCells_ += std::ssize(record->flights);
  for (const TumbleRecord::Track& track : record->tracks) otherCells_ += std::ssize(track.cells);
}

void EngineWatcher::pieceFloats(const Grid& /*before*/, std::span<const Span> hull, Drift drift) {
  if (overloaded_) return;
  scripted_ = flowed_ = true;
  recorder_.pieceFloats(hull, drift);
  rows_ += FloatStep::rowsForAStep * std::max(1, drift.up);
  for (const Span span : hull) otherCells_ += span.length();
}

bool EngineWatcher::followsDrops() const { return !overloaded_ && dropsMoved_ < mostDrops; }

void EngineWatcher::dropMoves(std::span<const Index> way, Cell liquid) {
  ++dropsMoved_;
  recorder_.dropMoved(way.back());
  ways_.add(way, liquid);
}

void EngineWatcher::dropDisplaced(Index from, Index to, Cell liquid) {
  if (recorder_.floating()) return recorder_.traded(from, to, liquid);
  ways_.addDisplaced(from, to, liquid);
}

void EngineWatcher::dropPoured(Point source, Cell liquid) {
  flowed_ = true;
  ++dropsPoured_;
  // A tap's stream would be seen to break, and one drop of it that is early is not.
  if (scripted_ && (recorder_.anyFellFar() || world_.script.awaitsAFall()) &&
      tapsOf(session_.timeline().moveAt(session_.position())) == nullptr)
    return recorder_.dropPoured(engine_.indexOf(source), liquid);
  // A gesture may have covered a source that the engine still has open.
  if (!world_.picture.freeAt(source) || isOpen(world_.picture.grid[source]))
    world_.liquids.add(source, liquid, 1);
}

void EngineWatcher::overload() {
  overloaded_ = true;
  forget();
}

/// Many grains take the same way, so each diagonal's openings are gone through once for all of
/// them.
void EngineWatcher::addUpRuns() {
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
      flux_.add(openings_.fluxAt(Column(left), height), rightwards ? grains : -grains);
    }
    world_.picture.effort.spend((all.end - all.first) / 4 + openings_.takeEffort());
    if (flux_.openingCount() > mostOpenings) return overload();
  }
  usedDiagonals_.clear();
  runCount_ = 0;
}

void EngineWatcher::trace(std::span<const Index> path) {
  Point from = engine_.pointOf(path.front());
  for (const Index turn : path.subspan(scripted_ && (poured_ || !tail_) ? path.size() : 1)) {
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
  if (++grains_ > mostGrains || arriving_.size() + world_.waiting.size() > mostWaiting) overload();
  ways_.forgetPipes();
}

void EngineWatcher::grainPoured(std::span<const Index> path, CellContents grain) {
  if (overloaded_) return;
  const Point source = engine_.pointOf(path.front());
  Point landing = source;
  for (const Index turn : path) {
    if (engine_.pointOf(turn).column != source.column) break;
    landing = engine_.pointOf(turn);
  }
  const Jet jet = jetAt ? jetAt(source) : Jet{};
  noteGrain(grain.material);
  if (records()) recorder_.grainMoved(path, grain, jet);
  if (!scripted_)
    arriving_.push_back({source, grain, jet, openings_.segmentAt(source).number, landing.height});
  trace(path);
}

void EngineWatcher::grainSlid(std::span<const Index> path, CellContents grain) {
  if (overloaded_) return;
  noteGrain(grain.material);
  if (records()) recorder_.grainMoved(path, grain, {});
  const PictureState& picture = world_.picture;
  const Index below = path.front() - engine_.pitch();
  // Liquid may still be in the picture's grid, and holds no grain up.
  const auto open = [&](Index at) { return isOpen(picture.grid[at]) && !picture.holdsGrain(at); };
  if (tail_ || open(below - 1) || open(below) || open(below + 1) || path.size() == 1)
    loose_.push_back(path.front());
  if (tail_) {
    const Rect way = Rect::between(engine_.pointOf(path.front()), engine_.pointOf(path.back()));
    slid_ = way.joined(slid_.value_or(way));
  }
  rows_ += engine_.heightOf(path.front()) - engine_.heightOf(path.back());
  trace(path);
}

void EngineWatcher::noteFall(std::span<const FallingSpan> spans) {
  addUpRuns();
  ways_.forgetPipes();
  Rect swept = engine_.rectOf(spans.front().from);
  for (const auto& [from, drop] : spans) {
    swept = swept.joined(engine_.rectOf(from))
                .joined(engine_.rectOf(from.shifted(-drop * engine_.pitch())));
    rows_ += Count{drop} * from.length();
    otherCells_ += from.length();
  }
  openings_.forget(swept.low.column, swept.high.column);
  window_ = window_ ? window_->joined(swept) : swept;
}

void EngineWatcher::piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) {
  if (overloaded_ || spans.empty()) return;
  chained_ = chained_ || grains_ > 0;
  if (records()) recorder_.piecesFell(spans);
  noteFall(spans);
}

/// A fire may follow, so these are always recorded.
void EngineWatcher::piecesFlew(const Grid& /*before*/, std::span<const FallingSpan> spans) {
  if (overloaded_) return;
  recorder_.piecesFlew(spans);
  noteFall(spans);
  flown_ = true;
}

void EngineWatcher::stickFlew(const Stick& stick, Point stop, Cell struck) {
  cueHit(world_.picture, stick, stop, {struck, {}, engine_.dye(engine_.indexOf(stop))});
  if (struck != Cell::Outside) recorder_.lit.push_back(engine_.indexOf(stop));
  if (rules::detail::impactIn(engine_, stick, stop).effect != detail::Impact::Effect::Breaks)
    return;
  Rect bitten{stop, stop};
  for (const Span span : detail::biteOf(stick, stop, engine_)) {
    bitten = bitten.joined(engine_.rectOf(span));
    world_.picture.grid.fill(span, Cell::Empty);
  }
  openings_.forget(bitten.low.column, bitten.high.column);
  world_.picture.openings.forget(bitten.low.column, bitten.high.column);
}

void EngineWatcher::rockBlocked(Point source) {
  constexpr std::size_t worthShowing = 8;
  Happenings& told = world_.picture.happenings;
  const bool fromATap = tapsOf(session_.timeline().moveAt(session_.position())) != nullptr;
  if (!fromATap && told.cues.size() < worthShowing) told.cue(Cue::Kind::Blocked, centreOf(source));
}

void EngineWatcher::painted(const Grid& /*after*/, std::span<const Span> spans) {
  if (overloaded_) return;
  if (std::exchange(flown_, false)) return recorder_.flightsEnded();
  addUpRuns();
  forget();
  if (shown_ != Shown::Nothing) {
    if (shown_ == Shown::Reenactment) world_.takeOnCatch();
    world_.liquids.takeOn(engine_);
  } else if (!spans.empty()) {
    world_.copy(spans);
    world_.picture.happenings.cue(Cue::Kind::Paint, centreOf(engine_.pointOf(spans.front().begin)));
  }
}

}  // namespace scree
