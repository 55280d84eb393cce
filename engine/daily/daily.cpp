#include "engine/daily/daily.hpp"

#include <fmt/format.h>

#include <map>
#include "engine/daily/composer.hpp"
#include "engine/daily/proof.hpp"
#include "engine/world/error.hpp"

namespace scree {
namespace daily {
namespace {

struct Weekday {
  std::string_view name;
  unsigned pieces;
  Demand demand;
  /// How much work goes into drafts before the best will do. It stands in for a clock.
  Count patience;
};

constexpr std::array<Weekday, 7> weekdays{{{"Monday", 4, {3, 8, 40}, 50'000},
                                           {"Tuesday", 5, {3, 40, 250}, 80'000},
                                           {"Wednesday", 5, {4, 60, 400}, 130'000},
                                           {"Thursday", 5, {4, 150, 2000}, 170'000},
                                           {"Friday", 6, {5, 300, 4000}, 180'000},
                                           {"Saturday", 6, {5, 800, 30'000}, 210'000},
                                           {"Sunday", 7, {6, 1000, 200'000}, 220'000}}};

struct Draft {
  Scene scene;
  Riddle riddle;
};

Level levelOf(const Draft& draft, const Motif& motif) {
  Puzzle puzzle{goalsFor(draft.scene, draft.riddle.wish), {}, draft.riddle.solution};
  puzzle.budget.actions = draft.riddle.actionsAllowed();
  puzzle.budget.par = draft.riddle.par();
  for (const Move& action : draft.scene.actions) {
    if (const auto* const pour = std::get_if<Pour>(&action)) {
      puzzle.budget.pour = pour->count;
      puzzle.budget.spouts.push_back(pour->source(0));
    }
  }
  Level level;
  level.description = wordsFor(draft.scene, draft.riddle.wish);
  level.grid = gridOf(draft.scene, motif);
  level.puzzle = std::move(puzzle);
  return level;
}

/// Drafts for as long as `day` has patience, and returns the best that passes the proofs, if any.
std::optional<Level> bestLevel(const Motif& motif, const Weekday& day, Random& random,
                               const Pulse& pulse) {
  constexpr Count workOfComposing = 40;
  constexpr Count mostWorkOfProving = 50'000;
  // The best first, and among equals the earliest.
  std::multimap<decltype(Riddle::merit), Draft, std::greater<>> drafts;
  for (Count work = 0; work < day.patience; work += workOfComposing) {
    if (pulse) pulse();
    std::optional<Scene> scene = compose(motif, day.pieces, random);
    if (!scene) continue;
    if (std::optional<Riddle> riddle = findRiddle(*scene, day.demand, work))
      drafts.emplace(riddle->merit, Draft{std::move(*scene), *riddle});
  }
  Count work = 0;
  for (const auto& [merit, draft] : drafts) {
    if (work > mostWorkOfProving) break;
    if (!needsThought(draft.scene, draft.riddle, work)) continue;
    // A flat charge, since the solver's own count of its work may change.
    work += Count{300} << day.demand.par;
    Level level = levelOf(draft, motif);
    if (hasTruePar(level, pulse)) return level;
  }
  return std::nullopt;
}

}  // namespace
}  // namespace daily

Level dailyPuzzle(std::chrono::year_month_day date, const Pulse& pulse) {
  using namespace std::chrono;
  const int yearNumber = static_cast<int>(date.year());
  if (!date.ok() || yearNumber < 0 || yearNumber > 9999)
    throw InputError("a daily puzzle needs a date from 0000-01-01 to 9999-12-31");
  const auto day = static_cast<unsigned>((sys_days(date) - sys_days(year(0) / 1 / 1)).count());
  daily::Weekday today = daily::weekdays[weekday(sys_days(date)).iso_encoding() - 1];
  const std::vector<daily::Motif> motifs = daily::motifs();
  const daily::Motif& motif = motifs[day % motifs.size()];
  Random random(day);
  for (;;) {
    if (std::optional<Level> level = daily::bestLevel(motif, today, random, pulse)) {
      level->title =
          fmt::format("{:04}-{:02}-{:02}, {}: {}", yearNumber, static_cast<unsigned>(date.month()),
                      static_cast<unsigned>(date.day()), today.name,
                      motif.titles[day / motifs.size() % motif.titles.size()]);
      return std::move(*level);
    }
    // A day that drew badly goes on in short rounds, and asks for less in each.
    today.demand.par = std::min(today.demand.par, 5);
    today.demand.shortestOdds /= 2;
    today.patience = 40'000;
  }
}

}  // namespace scree
