#include "game/play/workspace/dailies.hpp"

#include <fmt/core.h>

#include "engine/daily/daily.hpp"
#include "engine/formats/date_text.hpp"
#include "engine/formats/text.hpp"
#include "engine/platform/system.hpp"
#include "game/play/worker/playthrough.hpp"

namespace scree {

std::chrono::sys_days localDate() {
  const std::tm now = platform::localTime();
  return std::chrono::year(1900 + now.tm_year) / (now.tm_mon + 1) / now.tm_mday;
}

void Dailies::open(std::chrono::sys_days date, FollowUp then) {
  const auto work = [this, date, then = std::move(then)](Playthrough& play,
                                                         const Pulse& pulse) -> FollowUp {
    Level level = dailyPuzzle(date, pulse);
    const DailyLog::Day day{puzzleKey(level), level.puzzle.value().budget.par.value()};
    play.history().open(std::move(level));
    return [this, date, day, then] {
      log_.add(date, day);
      if (then) then();
    };
  };
  game_.interrupt();
  game_.post(FileWork{"Making the puzzle", work});
}

std::optional<std::chrono::sys_days> Dailies::dateOf(const WorldState& state) const {
  for (const auto& [date, day] : log_.days()) {
    if (state.attempt && day.key == state.attempt->key) return date;
  }
  return std::nullopt;
}

void Dailies::noteWin(const WorldState& state) {
  const std::chrono::sys_days date = today();
  if (dateOf(state) == date) log_.add(date, {.key{}, .onTime = true});
}

int Dailies::starsOn(std::chrono::sys_days date) const {
  const auto day = log_.days().find(date);
  const Records::Best* const best =
      day == log_.days().end() ? nullptr : records_.find(day->second.key);
  if (best == nullptr) return 0;
  Budget budget;
  budget.par = day->second.par;
  return starsFor(budget, best->actions);
}

std::optional<std::string> Dailies::resultOf(const WorldState& state) const {
  const std::optional<std::chrono::sys_days> date = dateOf(state);
  const int stars = date ? starsOn(*date) : 0;
  if (!date || stars == 0) return std::nullopt;
  const DailyLog::Day& day = log_.days().at(*date);
  std::string line = "Scree " + formatDate(*date) + ' ';
  for (int star = 0; star < 3; ++star) line += star < stars ? "★" : "☆";
  line += fmt::format(" {}, par {}", counted(records_.find(day.key)->actions, "action"), day.par);
  if (const int streak = log_.streak(*date); day.onTime && streak > 1)
    line += fmt::format(", {} days in a row", streak);
  return line;
}

}  // namespace scree
