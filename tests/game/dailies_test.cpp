// The daily puzzles in the game: the calendar, the streak and the line of result.
#include "tests/game/screen.hpp"
#include "tests/game/table.hpp"

namespace scree {
namespace {

using std::chrono::days;
using testing::HasSubstr;

constexpr std::chrono::sys_days aMonday = std::chrono::year(2027) / 1 / 4;

void solveTheDaily(Table& table, std::chrono::sys_days date, std::chrono::sys_days today) {
  table.workspace.dailies.today = [today] { return today; };
  table.workspace.dailies.open(date);
  table.watch();
  for (const Move& move : std::vector(table.state().text().puzzle->solution))
    table.play([move](Playthrough& play) { play.turns().take(move); });
}

TEST(Dailies, AStreakCountsDaysThatWereSolvedOnTimeAndIsKept) {
  const TempFolder folder;
  {
    Table table(folder);
    solveTheDaily(table, aMonday, aMonday);
    solveTheDaily(table, aMonday - days(7), aMonday);
    table.run(Action::CopyResult);
    EXPECT_EQ(table.copied, "Scree 2026-12-28 ★★★ 3 actions, par 3");
    solveTheDaily(table, aMonday + days(1), aMonday + days(1));
    table.run(Action::CopyResult);
    EXPECT_EQ(table.copied, "Scree 2027-01-05 ★★★ 3 actions, par 3, 2 days in a row");
  }
  const Table table(folder);
  const Dailies& dailies = table.workspace.dailies;
  EXPECT_EQ(dailies.starsOn(aMonday - days(7)), 3);
  EXPECT_EQ(dailies.log().streak(aMonday - days(7)), 0);
  EXPECT_EQ(dailies.log().streak(aMonday + days(2)), 2);
  EXPECT_EQ(dailies.log().streak(aMonday + days(3)), 0);
  EXPECT_EQ(dailies.log().longestStreak(), 2);
}

TEST(Dailies, ADamagedLogIsSetAside) {
  const TempFolder folder;
  folder.write("daily.toml", "format = 1\n[[day]]\ndate = '2027-02-30'\nkey = 'a'\npar = 3\n");
  const Table table(folder);
  EXPECT_THAT(table.told(), HasSubstr("daily.toml:3"));
  EXPECT_THAT(folder.files(), testing::Contains("daily.toml.damaged-1"));
}

TEST(Dailies, TheCalendarOpensAPastDayAndNoComingOne) {
  const TempFolder folder;
  Screen screen(folder, {}, Screen::upright);
  screen.workspace().dailies.today = [] { return aMonday; };
  screen.run(Action::Daily);
  screen.touch(screen.middleOf("2027-01-05"));
  EXPECT_EQ(screen.state().attempt, nullptr);
  screen.touch(screen.middleOf("earlier"));
  screen.touch(screen.middleOf("2026-12-28"));
  EXPECT_THAT(screen.state().text().title, HasSubstr("2026-12-28, Monday"));
  screen.run(Action::CopyResult);
  EXPECT_EQ(screen.workspace().notices.list().back().text, "Solve a daily puzzle first");
}

}  // namespace
}  // namespace scree
