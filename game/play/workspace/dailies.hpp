// The puzzle of each day: opening it, and how the player has done.
#pragma once

#include "game/play/frames/game.hpp"
#include "game/store/daily_log.hpp"
#include "game/store/records.hpp"

namespace scree {

/// By the player's own clock and time zone.
std::chrono::sys_days localDate();

class Dailies {
 public:
  Dailies(Game& game, const Records& records, DailyLog log)
      : game_(game), records_(records), log_(std::move(log)) {}

  std::function<std::chrono::sys_days()> today = localDate;

  /// Only queues the work. `then` follows a success.
  void open(std::chrono::sys_days date, FollowUp then = {});
  /// Must follow each win that the player has earned.
  void noteWin(const WorldState& state);

  const DailyLog& log() const { return log_; }
  /// 0 until it has been solved.
  int starsOn(std::chrono::sys_days date) const;
  /// If the open puzzle is a daily one.
  std::optional<std::chrono::sys_days> dateOf(const WorldState& state) const;
  /// A line to pass on, which tells nothing of the solution. None until it has been solved.
  std::optional<std::string> resultOf(const WorldState& state) const;

 private:
  Game& game_;
  const Records& records_;
  DailyLog log_;
};

}  // namespace scree
