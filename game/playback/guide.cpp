#include "game/playback/guide.hpp"
#include "game/playback/throws.hpp"

#include <algorithm>

namespace scree {
namespace {

/// Past these the picture would need too much memory, and time for each tick.
constexpr Count mostGrains = 17'000'000;
constexpr std::size_t mostWaiting = 4'000'000;
constexpr std::size_t mostGates = 1'500'000;

}  // namespace

Guide::Guide(Session& session, LiveWorld& world)
    : session_(session),
      world_(world),
      engine_(session.grid()),
      gates_(engine_, world.field.quotas),
      runs_(2 * static_cast<std::size_t>(engine_.width() + engine_.height() + 1)),
      steps_(static_cast<std::size_t>(engine_.width()) + 1) {}

void Guide::forget() {
  gates_.forget(Column(1), Column(engine_.width()));
  for (const std::size_t diagonal : std::exchange(trodden_, {})) runs_[diagonal].clear();
  std::ranges::fill(steps_, 0);
  runCount_ = 0;
}

bool Guide::play(Position target, Shown shown) {
  const bool pours = std::get_if<Pour>(session_.timeline().moveAt(session_.position())) != nullptr;
  shown_ = shown;
  window_.reset();
  loose_.clear();
  rows_ = grains_ = 0;
  flown_ = overloaded_ = false;
  gates_.forgetQuotas();
  session_.play(target, this);
  addUpRuns();
  if (overloaded_) return false;
  if (window_) {
    if (!world_.bodies.aim(*window_)) return false;
  } else if (shown != Shown::Nothing) {
    world_.bodies.replace();
  }
  for (const Index at : loose_) {
    world_.sand.loosen(at);
    world_.field.effort.spend(1 + world_.field.gates.takeEffort());
  }
  world_.expect(pours && rows_ == 0 ? std::nullopt : std::optional(rows_));
  return true;
}

void Guide::overload() {
  overloaded_ = true;
  forget();
}

/// Many grains take the same way, so a diagonal's gates are gone through once for all of them.
void Guide::addUpRuns() {
  Quotas& quotas = world_.field.quotas;
  for (const std::size_t diagonal : trodden_) {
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
      quotas.add(gates_.quotaAt(Column(left), height), rightwards ? grains : -grains);
    }
    world_.field.effort.spend((all.end - all.first) / 4 + gates_.takeEffort());
    if (quotas.gateCount() > mostGates) return overload();
  }
  trodden_.clear();
  runCount_ = 0;
}

void Guide::trace(std::span<const Index> path) {
  Point from = engine_.pointOf(path.front());
  for (const Index turn : path.subspan(1)) {
    const Point to = engine_.pointOf(turn);
    if (to.column != from.column) {
      const int diagonal = to.column > from.column
                               ? from.height.value + from.column.value
                               : static_cast<int>(runs_.size() / 2) + from.height.value -
                                     from.column.value + engine_.width();
      std::vector<Run>& runs = runs_[static_cast<std::size_t>(diagonal)];
      if (runs.empty()) trodden_.push_back(static_cast<std::size_t>(diagonal));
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

void Guide::grainPoured(std::span<const Index> path, CellContents grain) {
  if (overloaded_) return;
  const Point source = engine_.pointOf(path.front());
  Point landing = source;
  for (const Index turn : path) {
    if (engine_.pointOf(turn).column != source.column) break;
    landing = engine_.pointOf(turn);
  }
  world_.waiting.push_back({source, grain, jetAt ? jetAt(source) : Jet{},
                            gates_.storeyAt(source).number, landing.height});
  trace(path);
}

void Guide::grainSlid(std::span<const Index> path, CellContents /*grain*/) {
  if (overloaded_) return;
  const Field& field = world_.field;
  const Index below = path.front() - engine_.pitch();
  if (field.open(below - 1) || field.open(below) || field.open(below + 1))
    loose_.push_back(path.front());
  rows_ += engine_.heightOf(path.front()) - engine_.heightOf(path.back());
  trace(path);
}

void Guide::piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) {
  if (overloaded_) return;
  addUpRuns();
  Rect swept = engine_.rectOf(spans.front().from);
  for (const auto& [from, drop] : spans) {
    swept = swept.joined(engine_.rectOf(from))
                .joined(engine_.rectOf(from.shifted(-drop * engine_.pitch())));
    rows_ += Count{drop} * from.length();
  }
  gates_.forget(swept.low.column, swept.high.column);
  window_ = window_ ? window_->joined(swept) : swept;
}

void Guide::piecesFlew(const Grid& before, std::span<const FallingSpan> spans) {
  piecesFell(before, spans);
  flown_ = true;
}

void Guide::stickFlew(const Stick& stick, Point stop, Cell struck) {
  cueHit(world_.field.happenings, stick, stop, struck);
  if (!isRigid(struck)) return;
  gates_.forget(stop.column, stop.column);
  world_.field.gates.forget(stop.column, stop.column);
  world_.field.grid.set(stop, Cell::Empty);
}

void Guide::rockBlocked(Point source) {
  constexpr std::size_t worthShowing = 8;
  Happenings& told = world_.field.happenings;
  const bool fromATap = tapsOf(session_.timeline().moveAt(session_.position())) != nullptr;
  if (!fromATap && told.cues.size() < worthShowing) told.cue(Cue::Kind::Blocked, centreOf(source));
}

void Guide::painted(const Grid& /*after*/, std::span<const Span> spans) {
  if (std::exchange(flown_, false) || overloaded_) return;
  addUpRuns();
  forget();
  if (shown_ == Shown::ALikeness) {
    world_.adopt();
    gates_.forgetQuotas();
  } else if (shown_ == Shown::Nothing && !spans.empty()) {
    world_.copy(spans);
    world_.field.happenings.cue(Cue::Kind::Paint, centreOf(engine_.pointOf(spans.front().begin)));
  }
}

}  // namespace scree
