#include "engine/daily/daily.hpp"

#include <fmt/format.h>

#include "engine/daily/composer.hpp"
#include "engine/daily/riddle.hpp"
#include "engine/world/error.hpp"

namespace scree {
namespace daily {
namespace {

struct Weekday {
  std::string_view name;
  unsigned pieces;
  Demand demand;
};

constexpr std::array<Weekday, 7> weekdays{{{"Monday", 4, {3, 60, 60'000}},
                                           {"Tuesday", 5, {3, 250, 100'000}},
                                           {"Wednesday", 5, {4, 600, 150'000}},
                                           {"Thursday", 5, {4, 2500, 200'000}},
                                           {"Friday", 6, {5, 8000, 280'000}},
                                           {"Saturday", 6, {5, 30'000, 350'000}},
                                           {"Sunday", 6, {6, 300'000, 500'000}}}};

struct Draft {
  Scene scene;
  Riddle riddle;
};

Draft bestDraft(const Motif& motif, const Weekday& day, Random& random, const Pulse& pulse) {
  Count work = 0;
  std::vector<Draft> drafts;
  for (Count limit = day.demand.patience;; limit = work + 1) {
    while (work < limit) {
      if (pulse) pulse();
      work += 50;
      std::optional<Scene> scene = compose(motif, day.pieces, random);
      if (!scene) continue;
      if (std::optional<Riddle> riddle = findRiddle(*scene, day.demand, work))
        drafts.push_back({std::move(*scene), std::move(*riddle)});
    }
    std::ranges::stable_sort(drafts, std::greater(), [](const Draft& draft) { return draft.riddle.merit; });
#ifdef DBG
    fmt::print(stderr, "drafts {} best {} ", drafts.size(), drafts.empty() ? 0 : drafts[0].riddle.odds);
#endif
    for (Draft& draft : drafts) {
      if (pulse) pulse();
      if (isSound(draft.scene, draft.riddle, work)) {
#ifdef DBG
    fmt::print(stderr, "odds {} effort {}\n", draft.riddle.odds, work);
#endif
        return std::move(draft);
      }
    }
    drafts.clear();
  }
}

}  // namespace
}  // namespace daily

Level dailyPuzzle(std::chrono::year_month_day date, const Pulse& pulse) {
  using namespace std::chrono;
  const int number = static_cast<int>(date.year());
  if (!date.ok() || number < 0 || number > 9999)
    throw InputError("a daily puzzle needs a date from 0000-01-01 to 9999-12-31");
  const auto day = static_cast<unsigned>((sys_days(date) - sys_days(year(0) / 1 / 1)).count());
  const daily::Weekday& today = daily::weekdays[weekday(sys_days(date)).iso_encoding() - 1];
  const std::vector<daily::Motif> motifs = daily::motifs();
  const daily::Motif& motif = motifs[day % motifs.size()];
  Random random(day);
  const daily::Draft draft = daily::bestDraft(motif, today, random, pulse);

  Level level;
  level.title = fmt::format("{:04}-{:02}-{:02}, {}: {}", number, static_cast<unsigned>(date.month()),
                            static_cast<unsigned>(date.day()), today.name,
                            motif.names[day / motifs.size() % motif.names.size()]);
  level.description = motif.description;
  level.grid = daily::gridOf(draft.scene);
  level.puzzle = daily::puzzleOf(draft.scene, draft.riddle);
  return level;
}

}  // namespace scree
