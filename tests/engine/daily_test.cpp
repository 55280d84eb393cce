// The daily puzzle: it never changes, its par is true, and luck does not win it.
#include "engine/daily/daily.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

#include "engine/daily/composer.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/puzzle/referee.hpp"
#include "engine/puzzle/solver.hpp"
#include "engine/world/error.hpp"

namespace scree {
namespace {

using Date = std::chrono::year_month_day;

Date dateOf(int year, int month, int day) { return std::chrono::year(year) / month / day; }

/// Of the level and not of its file, whose layout and compression may change.
std::uint64_t fingerprintOfDaily(const Level& level) {
  std::uint64_t hash = level.grid.hash();
  const auto add = [&](auto... numbers) {
    ((hash = scramble(hash + static_cast<std::uint64_t>(numbers))), ...);
  };
  const auto addPoint = [&](Point point) { add(point.column.value, point.height.value); };
  for (const char letter : level.title + level.description) add(letter);
  for (int y = 1; y <= level.grid.height(); ++y) {
    for (int x = 1; x <= level.grid.width(); ++x)
      add(level.grid.dye(level.grid.indexOf(pointAt(x, y))));
  }
  const Puzzle puzzle = level.puzzle.value_or(Puzzle{});
  for (const Goal& goal : puzzle.goals) {
    add(goal.kind, goal.count.value_or(0));
    for (const Rect& rect : goal.cells) {
      addPoint(rect.low);
      addPoint(rect.high);
    }
  }
  add(puzzle.budget.actions, puzzle.budget.par.value_or(0), puzzle.budget.pour);
  std::ranges::for_each(puzzle.budget.spouts, addPoint);
  for (const Move& move : puzzle.solution) {
    if (const auto* const stick = std::get_if<Stick>(&move)) add(stick->side, stick->height.value);
    if (const auto* const pour = std::get_if<Pour>(&move)) addPoint(pour->source(0));
  }
  return hash;
}

int parOfDaily(const Level& level) {
  return level.puzzle ? level.puzzle->budget.par.value_or(0) : 0;
}

// If this fails, mend the code. Players have these puzzles, so the numbers must stay.
TEST(Daily, NeverChanges) {
  const std::vector<std::pair<Date, std::uint64_t>> pinned{
      {dateOf(0, 1, 1), 0x562AA8BF49AE5BE9U},     {dateOf(1969, 12, 31), 0x158440E2E35D39FEU},
      {dateOf(2028, 2, 29), 0x8408413D04F26AC0U}, {dateOf(2100, 3, 1), 0x1B471C62766A74E1U},
      {dateOf(5000, 6, 15), 0xB11D06C37CDB2515U}, {dateOf(9999, 12, 31), 0xAC7CD5D8BC12E63CU}};
  for (const auto& [date, fingerprint] : pinned) {
    const Level level = dailyPuzzle(date);
    EXPECT_EQ(fingerprintOfDaily(level), fingerprint) << level.title;
  }
}

// One test, since each runs in a process of its own and would make the puzzles again. Eight days
// take in every motif.
TEST(Daily, GrowsHarderWithTrueParsAndLittleLuck) {
  std::vector<int> pars;
  std::uint64_t fingerprint = 0;
  for (int day = 4; day < 12; ++day) {
    const Level level = dailyPuzzle(dateOf(2027, 1, day));
    SCOPED_TRACE(level.title);
    pars.push_back(parOfDaily(level));
    fingerprint = scramble(fingerprint + fingerprintOfDaily(level));
    EXPECT_EQ(faultInSolution(level), std::nullopt);
    EXPECT_EQ(std::ssize(solve(level, {}, {}).solution), pars.back());
    EXPECT_LT(randomWins(level, 1000, 1), 1000 / 20);
  }
  EXPECT_EQ(pars, (std::vector{3, 3, 4, 4, 5, 5, 6, 3}));
  EXPECT_EQ(fingerprint, 0x156995B937FF78FCU);
}

TEST(Daily, IsASmallLevelOfFormatTwo) {
  const Level level = dailyPuzzle(dateOf(2027, 1, 4));
  EXPECT_EQ(level.title, "2027-01-04, Monday: Carillon");
  EXPECT_LE(std::max(level.grid.width(), level.grid.height()), 26);
  const Level read = parseLevel(formatLevel(level), "daily");
  EXPECT_EQ(read.rulesFormat(), 2);
  EXPECT_EQ(fingerprintOfDaily(read), fingerprintOfDaily(level));
}

TEST(Daily, RefusesWhatIsNoDate) {
  for (const Date date : {dateOf(2027, 2, 29), dateOf(-1, 12, 31), dateOf(10'000, 1, 1)})
    EXPECT_THROW(dailyPuzzle(date), InputError);
}

TEST(Daily, CanBeAbandoned) {
  EXPECT_THROW(dailyPuzzle(dateOf(2027, 1, 4), [] { throw std::logic_error("enough"); }),
               std::logic_error);
}

bool boardMatchesGrid(const daily::Board& board, const Grid& grid) {
  daily::Board read;
  for (int y = 1; y <= grid.height(); ++y) {
    for (int x = 1; x <= grid.width(); ++x) {
      if (isRigid(grid[pointAt(x, y)])) read.rigid[daily::rowAt(y)] |= daily::columns(x, x);
      if (isGrain(grid[pointAt(x, y)])) read.rock[daily::rowAt(y)] |= daily::columns(x, x);
    }
  }
  return read.rigid == board.rigid && read.rock == board.rock;
}

TEST(Daily, ItsBoardPlaysAsTheEngineDoes) {
  Random random(1);
  for (const daily::Motif& motif : daily::motifs()) {
    for (int games = 0; games < 40;) {
      const std::optional<daily::Scene> scene = daily::compose(motif, 5, random);
      if (!scene) continue;
      ++games;
      const Grid start = daily::gridOf(*scene, motif);
      Simulation simulation(start);
      simulation.settle();
      ASSERT_TRUE(simulation.grid() == start) << motif.titles[0];
      daily::Board board = scene->start;
      for (int actions = 0; actions < 12; ++actions) {
        const Move& action = daily::anyOf(scene->actions, random);
        daily::play(*scene, action, board);
        simulation.apply(action);
        ASSERT_TRUE(boardMatchesGrid(board, simulation.grid())) << motif.titles[0];
      }
    }
  }
}

}  // namespace
}  // namespace scree
