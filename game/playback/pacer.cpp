#include "game/playback/pacer.hpp"

namespace scree {
namespace {

constexpr double hurrySeconds = 0.15;
constexpr double longestSettling = 12;
/// Past these a frame would be late, so playback falls behind the chosen speed instead.
constexpr Count mostRocksInAFrame = 60'000;
constexpr Count mostRocksInTheAir = 400'000;
constexpr Count mostEffortInAFrame = 8 * Effort::betweenPulses;
constexpr Count rocksWorthAMove = 200;

}  // namespace

Pacer::Pacer(Session& session, Pulse pulse, std::size_t weightCap)
    : session_(session), pulse_(std::move(pulse)), weightCap_(weightCap) {
  jump();
}

void Pacer::jump() {
  if (world_ != session_.parts().world)
    recorder_ = std::make_unique<Recorder>(session_.grid(), weightCap_, pulse_);
  world_ = session_.parts().world;
  recorder_->jumpTo(session_.tilesWithPulse());
  nextRockAt_ = recorder_->now();
  run_.revision = -1;
}

void Pacer::advance(double seconds, Feed feed, Count rocksInTheAir) {
  nextRockAt_ = std::max(nextRockAt_, recorder_->now());
  recorder_->advanceClock(seconds);
  if (feed == Feed::Yes) feedQueue(rocksInTheAir);
}

void Pacer::record(Position target) {
  const Position from = session_.position();
  const double settledAt = recorder_->settledAt();
  session_.play(target, recorder_.get());
  if (!recorder_->finishRecording()) {
    jump();
  } else if (recorder_->settledAt() > settledAt) {
    settling_ = from;
    recorder_->hurry(recorder_->settledAt(), longestSettling);
  }
}

void Pacer::playNow(Position end, double seconds) {
  const Move* const move =
      session_.timeline().moveAt(end.part > 0 ? end : Position{end.move - 1, 0});
  const auto* const pour = std::get_if<Pour>(move);
  recorder_->hurry(pour != nullptr ? recorder_->settledAt() : recorder_->horizon(), hurrySeconds);
  if (pour != nullptr) {
    const Count done = session_.position().move == end.move - 1 ? session_.position().part : 0;
    recorder_->pourAt(recorder_->now(), seconds / static_cast<double>(pour->count - done),
                      pour->width());
  }
  record(end);
}

void Pacer::feedQueue(Count rocksInTheAir) {
  Count allowance = std::min(mostRocksInAFrame, mostRocksInTheAir - rocksInTheAir);
  const Simulation& simulation = session_.timeline().simulation();
  const Count lastEffort = simulation.effort() + mostEffortInAFrame;
  while (session_.position() < session_.end() && allowance > 0 &&
         simulation.effort() < lastEffort) {
    const Position position = session_.position();
    if (const auto* const pour = std::get_if<Pour>(session_.timeline().moveAt(position))) {
      if (!feedPour(*pour, allowance)) break;
      continue;
    }
    if (moving()) break;
    record({position.move + 1, 0});
    allowance -= rocksWorthAMove;
  }
}

/// Returns whether any rock was due.
bool Pacer::feedPour(const Pour& pour, Count& allowance) {
  nextRockAt_ = std::max(nextRockAt_, recorder_->settledAt());
  if (nextRockAt_ > recorder_->now()) return false;
  const double apart = secondsBetweenRocks();
  const Position position = session_.position();
  const auto due = static_cast<Count>(
      std::min<double>((recorder_->now() - nextRockAt_) / apart + 1, mostRocksInAFrame));
  Count rocks = std::min({due, allowance, pour.count - position.part});
  const Span spout =
      session_.grid().rowOf({{pour.first, pour.height}, {pour.last, pour.height}}, pour.height);
  const Cell* const cells = session_.grid().cells();
  const bool blocked =
      std::find(cells + spout.begin, cells + spout.end, Cell::Empty) == cells + spout.end;
  recorder_->pourAt(nextRockAt_, apart, pour.width());
  nextRockAt_ += apart * static_cast<double>(rocks);
  allowance -= rocks + 4;
  if (blocked) rocks = pour.count - position.part;
  record(position.part + rocks < pour.count ? Position{position.move, position.part + rocks}
                                            : Position{position.move + 1, 0});
  return true;
}

/// Pours in a row share one pace: a few rocks are seen singly, and a million take 20 seconds.
double Pacer::secondsBetweenRocks() {
  const Position position = session_.position();
  if (run_.revision == session_.revision() && position.move < run_.until) return run_.apart;
  Count rocks = 0;
  run_.revision = session_.revision();
  for (run_.until = position.move;
       const auto* pour = std::get_if<Pour>(session_.timeline().moveAt({run_.until, 0}));
       ++run_.until) {
    rocks += pour->count;
  }
  const auto fitting = static_cast<double>(std::min(rocks, session_.grid().size().cells()));
  // No faster than the air can hold them, or they would come in bursts.
  run_.apart =
      std::clamp(0.63 * std::pow(fitting, 0.25) / fitting, 1.6 / mostRocksInTheAir, 1.0 / 15);
  return run_.apart;
}

}  // namespace scree
