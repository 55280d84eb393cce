#include "game/playback/playback.hpp"

#include "engine/world/random.hpp"
#include "game/playback/brief_acts.hpp"
#include "game/playback/fall.hpp"

namespace scree {

Playback::Playback(Size size, std::size_t memoryCap)
    : stage_(size),
      gravity_(size),
      arrivals_(stage_.sunk.size(), Use::Sparse),
      memoryCap_(memoryCap) {}

void Playback::jumpTo(const Tiles& world) {
  acts_.clear();
  openFlow_.reset();
  blocked_.clear();
  recordedBytes_ = 0;
  // The clock moves past every arrival that was planned, so that none holds up a later rock.
  now_ = settledAt_ = hurryUntil_ = horizon_ = horizon() + 0.002;
  mirror_.restore(stage_.resting, world);
  perform();
}

void Playback::pourAt(double from, double apart, int columns) {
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

bool Playback::finishRecording() {
  closeFlow();
  return recordedBytes_ <= memoryCap_;
}

void Playback::hurry(double until, double seconds) {
  if (until - now_ <= seconds * (until == hurryUntil_ ? hurryRate_ : 1)) return;
  hurryUntil_ = until;
  hurryRate_ = (until - now_) / seconds;
}

void Playback::advanceClock(double seconds) {
  const double hurried = std::clamp((hurryUntil_ - now_) / hurryRate_, 0.0, seconds);
  now_ += hurried * hurryRate_ + seconds - hurried;
}

void Playback::perform() {
  stage_.grains.clear();
  stage_.pieces.clear();
  stage_.sticks.clear();
  stage_.cues.clear();
  stage_.rocksLanded = 0;
  stage_.action.reset();
  for (const Point source : blocked_) stage_.cue(Cue::Kind::Blocked, centreOf(source));
  blocked_.clear();
  for (std::unique_ptr<Act>& act : acts_) {
    if (act->perform(now_, stage_)) act.reset();
  }
  std::erase(acts_, nullptr);
  recordedBytes_ = 0;
  for (const std::unique_ptr<Act>& act : acts_) recordedBytes_ += act->bytes();
}

std::size_t Playback::bytes() const { return stage_.resting.bytes() + recordedBytes_; }

void Playback::append(std::unique_ptr<Act> act, double end) {
  recordedBytes_ += act->bytes();
  acts_.push_back(std::move(act));
  settledAt_ = horizon_ = std::max(horizon_, end);
}

void Playback::closeFlow() {
  if (!openFlow_) return;
  openFlow_->schedule(stage_.resting, arrivals_);
  const double settled = settledAt_;
  const double end = openFlow_->end();
  const bool poured = openFlow_->kind() == Flow::Kind::Pour;
  append(std::move(openFlow_), end);
  if (poured) settledAt_ = settled;
}

void Playback::addRock(Flow::Kind kind, std::span<const Index> path, Tint tint, double leaves) {
  if (recordedBytes_ > memoryCap_) return;
  if (!openFlow_)
    openFlow_ = std::make_unique<Flow>(
        kind, kind == Flow::Kind::Pour ? std::max(nextRockAt_, settledAt_) : leaves, gravity_,
        spread_);
  openFlow_->add(stage_.resting, path, tint, leaves);
  if (recordedBytes_ + openFlow_->bytes() <= memoryCap_) return;
  recordedBytes_ += openFlow_->bytes();
  openFlow_.reset();
}

void Playback::rockPoured(std::span<const Index> path, Tint tint) {
  if (openFlow_ && openFlow_->kind() != Flow::Kind::Pour) closeFlow();
  // Each leaves a little late, or a rain would fall in ruled lines.
  const double late =
      roundSeconds_ *
      static_cast<double>(scramble(static_cast<std::uint64_t>(path.back())) >> 20 & 255) / 256;
  addRock(Flow::Kind::Pour, path, tint, std::max(nextRockAt_, settledAt_) + late);
  nextRockAt_ += rocksApart_;
}

void Playback::rockSlid(std::span<const Index> path, Tint tint) {
  addRock(Flow::Kind::Avalanche, path, tint, horizon());
}

void Playback::rockBlocked(Point source) {
  constexpr std::size_t worthShowing = 8;
  if (blocked_.size() < worthShowing) blocked_.push_back(source);
}

void Playback::stickFlew(const Stick& stick, Point stop, Cell struck) {
  closeFlow();
  auto flight = std::make_unique<StickFlight>(stick, stop, struck, stage_.resting.size());
  // One millisecond more, lest rounding let it strike before what it follows has landed.
  flight->leaveAt(std::max({now_, hurryUntil_, horizon_ - flight->seconds() + 0.001}));
  const double end = flight->end();
  append(std::move(flight), end);
}

bool Playback::landedOnSince(std::span<const FallingSpan> spans, double time) const {
  return std::ranges::any_of(spans, [&](const FallingSpan& span) {
    return std::any_of(arrivals_.data() + span.from.begin, arrivals_.data() + span.from.end,
                       [&](std::uint32_t arrival) { return arrival > time * 1000; });
  });
}

void Playback::piecesFell(const Grid& before, std::span<const FallingSpan> spans) {
  const Flow* const avalanche = openFlow_.get();
  closeFlow();
  if (recordedBytes_ > memoryCap_) return;
  auto fall = std::make_unique<Fall>(before, spans, horizon(), gravity_);
  if (avalanche != nullptr && !landedOnSince(spans, avalanche->start())) {
    fall->sinkWith(avalanche->start(), avalanche->end(), avalanche->drains());
  }
  const double end = fall->end();
  append(std::move(fall), end);
}

void Playback::painted(const Grid& after, std::span<const Span> spans) {
  closeFlow();
  if (spans.empty() || recordedBytes_ > memoryCap_) return;
  append(std::make_unique<Painting>(after, spans, horizon()), horizon());
}

}  // namespace scree
