#include "game/playback/projector.hpp"

namespace scree {
namespace {

constexpr double hurrySeconds = 0.15;
constexpr double longestSettling = 12;
/// Past these a frame would be late, so playback falls behind the chosen speed instead.
constexpr Count mostRocksInAFrame = 60'000;
constexpr Count mostRocksInTheAir = 400'000;
constexpr Count rocksWorthAMove = 200;

}  // namespace

Projector::Projector(Session& session, std::size_t memoryCap)
    : session_(session), memoryCap_(memoryCap) {
  jump();
}

void Projector::jump() {
  if (worldNumber_ != session_.worldNumber())
    playback_ = std::make_unique<Playback>(session_.grid().size(), memoryCap_);
  worldNumber_ = session_.worldNumber();
  playback_->jumpTo(session_.tiles());
  nextRockAt_ = playback_->now();
  run_.revision = -1;
}

void Projector::advance(double seconds, bool feed) {
  nextRockAt_ = std::max(nextRockAt_, playback_->now());
  playback_->advanceClock(seconds);
  if (feed) feedQueue();
  playback_->perform();
}

void Projector::record(Position target) {
  const Position from = session_.position();
  const double settledAt = playback_->settledAt();
  try {
    session_.play(target, playback_.get());
  } catch (...) {
    jump();
    throw;
  }
  if (!playback_->finishRecording()) {
    jump();
  } else if (playback_->settledAt() > settledAt) {
    settling_ = from;
    playback_->hurry(playback_->settledAt(), longestSettling);
  }
}

void Projector::playNow(Position end, double seconds) {
  const Move* const move =
      session_.timeline().moveAt(end.part > 0 ? end : Position{end.move - 1, 0});
  const auto* const pour = std::get_if<Pour>(move);
  playback_->hurry(pour != nullptr ? playback_->settledAt() : playback_->horizon(), hurrySeconds);
  if (pour != nullptr) {
    const Count done = session_.position().move == end.move - 1 ? session_.position().part : 0;
    playback_->pourAt(playback_->now(), seconds / static_cast<double>(pour->count - done),
                      pour->width());
  }
  record(end);
}

void Projector::feedQueue() {
  Count allowance = std::min(mostRocksInAFrame, mostRocksInTheAir - std::ssize(stage().grains));
  while (session_.position() < session_.end() && allowance > 0) {
    const Position position = session_.position();
    if (const auto* const pour = std::get_if<Pour>(session_.timeline().moveAt(position))) {
      if (!feedPour(*pour, allowance)) break;
      continue;
    }
    if (playback_->horizon() > playback_->now()) break;
    record({position.move + 1, 0});
    allowance -= rocksWorthAMove;
  }
}

/// Returns whether any rock was due.
bool Projector::feedPour(const Pour& pour, Count& allowance) {
  nextRockAt_ = std::max(nextRockAt_, playback_->settledAt());
  if (nextRockAt_ > playback_->now()) return false;
  const double apart = secondsBetweenRocks();
  const Position position = session_.position();
  const auto due = static_cast<Count>(
      std::min<double>((playback_->now() - nextRockAt_) / apart + 1, mostRocksInAFrame));
  Count rocks = std::min({due, allowance, pour.count - position.part});
  const Span spout =
      session_.grid().rowOf({{pour.first, pour.height}, {pour.last, pour.height}}, pour.height);
  const Cell* const cells = session_.grid().cells();
  const bool blocked =
      std::find(cells + spout.begin, cells + spout.end, Cell::Empty) == cells + spout.end;
  playback_->pourAt(nextRockAt_, apart, pour.width());
  nextRockAt_ += apart * static_cast<double>(rocks);
  allowance -= rocks + 4;
  if (blocked) rocks = pour.count - position.part;
  record(position.part + rocks < pour.count ? Position{position.move, position.part + rocks}
                                            : Position{position.move + 1, 0});
  return true;
}

/// Pours in a row share one pace: a few rocks are seen singly, and a million take 20 seconds.
double Projector::secondsBetweenRocks() {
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
