#include "game/playback/recorder.hpp"

#include <numeric>
#include <utility>

#include "engine/world/random.hpp"
#include "game/playback/fall.hpp"
#include "game/playback/moments.hpp"

namespace scree {
namespace {

/// `weight` with that of a span that moves: every frame goes through it, and a landing through its
/// cells. The sum stops short of what 32 bits can hold.
constexpr std::size_t plus(std::size_t weight, Span span) {
  return std::min(weight + 256 + 8 * static_cast<std::size_t>(span.length()), std::size_t{1} << 31);
}

}  // namespace

Recorder::Recorder(const Grid& world, std::size_t weightCap, Pulse pulse)
    : world_(world),
      effort_(std::move(pulse)),
      gravity_(world.size()),
      arrivals_(static_cast<std::size_t>(world.indexCount()), Use::Sparse),
      weightCap_(weightCap) {}

void Recorder::jumpTo(Tiles world) {
  footage_ = {std::move(world), {}, {}};
  openFlow_.reset();
  loads_.clear();
  weight_ = 0;
  overloaded_ = false;
  // The clock moves past every arrival that was planned, so that none holds up a later rock.
  now_ = settledAt_ = hurryUntil_ = horizon_ = horizon() + 0.002;
}

void Recorder::pourAt(double from, double apart, int columns) {
  nextRockAt_ = std::max(from, settledAt_);
  rocksApart_ = apart;
  roundSeconds_ = std::min(0.25, apart * (columns - 1));
  const auto spreadOver = [&](int streams) {
    const auto rocksInACell =
        static_cast<float>(1 / (std::max(apart, 1e-9) * streams * gravity_.topSpeed()));
    return rocksInACell < 0.5F
               ? 0
               : std::min(0.9F * std::sqrt(rocksInACell), 1 + gravity_.scale() / 100);
  };
  spread_ = {spreadOver(columns), spreadOver(std::min(columns, 4))};
}

bool Recorder::finishRecording() {
  closeFlow();
  return !overloaded_;
}

Footage Recorder::take() {
  footage_.now = now_;
  return std::exchange(footage_, {});
}

void Recorder::hurry(double until, double seconds) {
  if (until - now_ <= seconds * (until == hurryUntil_ ? hurryRate_ : 1)) return;
  hurryUntil_ = until;
  hurryRate_ = (until - now_) / seconds;
}

void Recorder::advanceClock(double seconds) {
  const double hurried = std::clamp((hurryUntil_ - now_) / hurryRate_, 0.0, seconds);
  now_ += hurried * hurryRate_ + seconds - hurried;
  std::erase_if(loads_, [&](const Load& load) {
    if (load.end <= now_) weight_ -= load.weight;
    return load.end <= now_;
  });
}

bool Recorder::hasRoomFor(std::size_t weight) {
  overloaded_ = overloaded_ || weight > weightCap_ - std::min(weight_, weightCap_);
  return !overloaded_;
}

void Recorder::append(std::unique_ptr<Animation> animation, double end, std::size_t weight) {
  loads_.push_back({end, std::max(weight, animation->bytes())});
  hasRoomFor(loads_.back().weight);
  weight_ += loads_.back().weight;
  footage_.animations.push_back(std::move(animation));
  settledAt_ = horizon_ = std::max(horizon_, end);
}

void Recorder::closeFlow() {
  if (!openFlow_) return;
  // Should this be cut short, a jump must still pass the arrivals that it has planned.
  try {
    openFlow_->schedule(world_, arrivals_, effort_);
  } catch (...) {
    horizon_ = std::max(horizon_, openFlow_->end());
    throw;
  }
  const double settled = settledAt_;
  const double end = openFlow_->end();
  const bool poured = openFlow_->kind() == Flow::Kind::Pour;
  append(std::move(openFlow_), end);
  if (poured) settledAt_ = settled;
}

void Recorder::addRock(Flow::Kind kind, std::span<const Index> path, CellContents grain,
                       double leaves) {
  if (overloaded_) return;
  if (!openFlow_)
    openFlow_ = std::make_unique<Flow>(
        kind, kind == Flow::Kind::Pour ? std::max(nextRockAt_, settledAt_) : leaves, gravity_,
        spread_);
  openFlow_->add(world_, path, grain, leaves);
  if (!hasRoomFor(openFlow_->bytes())) openFlow_.reset();
}

void Recorder::grainPoured(std::span<const Index> path, CellContents grain) {
  if (openFlow_ && openFlow_->kind() != Flow::Kind::Pour) closeFlow();
  // Each leaves a little late, or a rain would fall in ruled lines.
  const double late =
      roundSeconds_ *
      static_cast<double>(scramble(static_cast<std::uint64_t>(path.back())) >> 20 & 255) / 256;
  addRock(Flow::Kind::Pour, path, grain, std::max(nextRockAt_, settledAt_) + late);
  nextRockAt_ += rocksApart_;
}

void Recorder::grainSlid(std::span<const Index> path, CellContents grain) {
  addRock(Flow::Kind::Avalanche, path, grain, horizon());
}

void Recorder::rockBlocked(Point source) {
  constexpr std::size_t worthShowing = 8;
  if (footage_.blocked.size() < worthShowing) footage_.blocked.push_back(source);
}

void Recorder::stickFlew(const Stick& stick, Point stop, Cell struck) {
  closeFlow();
  auto flight = std::make_unique<StickFlight>(stick, stop, struck, world_.size());
  // One millisecond more, lest rounding let it strike before what it follows has landed.
  flight->leaveAt(std::max({now_, hurryUntil_, horizon_ - flight->seconds() + 0.001}));
  const double end = flight->end();
  append(std::move(flight), end);
}

bool Recorder::landedOnSince(std::span<const FallingSpan> spans, double time) {
  return std::ranges::any_of(spans, [&](const FallingSpan& span) {
    effort_.spend(1 + span.from.length() / 16);
    return std::any_of(arrivals_.data() + span.from.begin, arrivals_.data() + span.from.end,
                       [&](std::uint32_t arrival) { return arrival > time * 1000; });
  });
}

void Recorder::piecesFell(const Grid& before, std::span<const FallingSpan> spans) {
  const Flow* const avalanche = openFlow_.get();
  closeFlow();
  std::size_t weight = 0;
  for (const FallingSpan& span : spans) weight = plus(weight, span.from);
  if (!hasRoomFor(weight)) return;
  auto fall = std::make_unique<Fall>(before, spans, horizon(), gravity_, effort_);
  if (avalanche != nullptr && !landedOnSince(spans, avalanche->start())) {
    fall->sinkWith(avalanche->start(), avalanche->end(), avalanche->drains());
  }
  const double end = fall->end();
  append(std::move(fall), end, weight);
}

void Recorder::painted(const Grid& after, std::span<const Span> spans) {
  closeFlow();
  const std::size_t weight = std::accumulate(spans.begin(), spans.end(), std::size_t{0}, plus);
  if (!spans.empty() && hasRoomFor(weight))
    append(std::make_unique<Painting>(after, spans, horizon()), horizon(), weight);
}

}  // namespace scree
