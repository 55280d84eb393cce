// A program written against release 2. It uses the names that were new in that release, except for
// the table of materials and the fields of moves.
// Frozen: every later engine must compile it and pass it as it stands. It takes no arguments.
#include <engine/scree.hpp>
#include <iostream>
#include <set>

using namespace scree;

namespace {

int checks = 0;
int failures = 0;

void check(bool holds, int line) {
  ++checks;
  if (holds) return;
  ++failures;
  std::cerr << "line " << line << " does not hold\n";
}
#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), __LINE__)

Grid gridOf(std::string rows) {
  std::ranges::replace(rows, ' ', '\n');
  return parseGrid({rows, "grid"});
}

void useMaterials() {
  CHECK(isFixed(matter::glass) && isFixed(matter::drain) && isRigid(matter::wood));
  CHECK(isGrain(matter::powder) && isSolid(matter::powder) && !isSolid(matter::lava));
  CHECK(isLiquid(matter::oil) && isOpen(matter::acid) && !isLiquid(Cell::Empty));
  CHECK(classOf(matter::water) == MaterialClass::Open);
  CHECK(cellOf(MaterialClass::Rigid, 1) == matter::wood);
  const Grid grid = gridOf("gdwp=~al");
  int column = 0;
  for (const int number : {9, 17, 10, 11, 24, 48, 72, 96})
    CHECK(static_cast<int>(grid[pointAt(++column, 1)]) == number);
}

void useColours() {
  const Dye red = dyeOf(0xFF0000);
  CHECK(rgbOf(red) == 0xFF0000 && dyeOf(0) != Dye::None && stratumOf(Tint{13}) == Tint{8});
  Grid grid = Grid::withTracking(Grid({3, 3}));
  const Index at = grid.indexOf(pointAt(2, 1));
  const CellContents grain{.material = Cell::Rock, .tint = Tint{9}, .dye = red};
  CHECK(!grid.dyed());
  grid.put(at, grain);
  CHECK(grid.dyed() && grid.contents(at) == grain && grid.dye(at) == red);
}

void useBlocks() {
  Block block;
  block.append(pointAt(1, 3), {.material = matter::wood}, 1);
  block.append(pointAt(2, 3), {.material = matter::wood}, 1);
  Grid grid = gridOf("ww# ... ...");
  CHECK(block.runs.size() == 1 && block.bounds() == rectAt(1, 3, 2, 3));
  CHECK(spanOf(block.runs[0], grid).length() == 2);
  rules::finishFlights(grid, block);
  CHECK(grid == gridOf("..# ... ww."));
  const Shared<Block> shared(block);
  CHECK(shared && *shared == block && shared->newGrains == 0 && shared != Shared<Block>());
}

void useTaps() {
  Level level;
  level.grid = Grid({4, 4});
  Session session(level);
  const Move move = parseMove("taps for 2 1 2 4 rate 3 count 10 of water", level.grid.size());
  session.play(session.act(move), nullptr);
  CHECK(partsOf(move) == 2 && session.grid().count(matter::water) == 6);
  Simulation simulation(level.grid);
  simulation.apply(move);
  const Taps& taps = simulation.taps();
  const Tap& tap = taps.at(0);
  CHECK(taps.size() == 1 && tap.mouth() == rectAt(1, 4, 2, 4) && tap.material == matter::water);
  CHECK(tap.on && tap.count == 4 && tap.due() == 3 && maxTapRate == 100'000);
  const CheckpointStack unused = simulation.pourPaths().stackOf(Column(4));
  CHECK(unused.checkpoints.empty() && !unused.joins);
}

class Diary : public Watcher {
 public:
  std::string events;
  std::set<Cause> causes;

  void grainPoured(std::span<const Index> /*path*/, CellContents grain) override {
    events += grain.dye == Dye::None ? 'p' : 'P';
  }
  void grainSlid(std::span<const Index> /*path*/, CellContents /*grain*/) override {
    events += 's';
  }
  void dropPoured(Point /*source*/, Cell /*liquid*/) override { events += 'd'; }
  void blasted(Point /*middle*/, int /*radius*/) override { events += 'b'; }
  void cellsChanged(const Grid& /*after*/, Span /*span*/, Cause cause) override {
    causes.insert(cause);
  }
};

void useWatchers() {
  const Grid start = gridOf(".#..#.#.#. .#..#.#.#* w#..#.#*#*");
  std::vector<Move> moves =
      parseMoves({"torch left 1\nrock 3 of rock:ff0000\nrock 6 of water\nrock 6 of lava\n"
                  "rock 8 of acid\nblast 10 1 1\nfill rock 1 3 1 3",
                  "moves"},
                 start.size());
  moves.emplace_back(Pour::at(pointAt(4, 3)));
  moves.emplace_back(Pour::across(Column(3), Column(4), Height(3), 2));
  moves.emplace_back(Stick{opposite(Side::Left), Height(3)});
  Simulation simulation(Grid::withTracking(start));
  Diary diary;
  simulation.setWatcher(&diary);
  for (const Move& move : moves) simulation.apply(move);
  CHECK(diary.events == "Pdddbsppp" && simulation.grid() == rules::play(start, moves));
  CHECK(diary.causes ==
        std::set{Cause::Flowed, Cause::Eaten, Cause::Hardened, Cause::Burnt, Cause::Shattered});
}

void usePuzzles() {
  const Level level = parseLevel(R"(format = 2
width = 1
height = 2
solution = 'rock 1 of water'
budget = { pour = 1, material = "water", torches = 2, bombs = 1, blast = 3 }
goals = [{ kind = "water", cells = [[1, 1, 1, 1]] }]
)",
                                 "puzzle.toml");
  const Puzzle puzzle = level.puzzle.value_or(Puzzle{});
  CHECK(wantedBy(puzzle.goals.at(0)) == matter::water && puzzle.budget.material == matter::water);
  CHECK(puzzle.budget.torches == 2 && puzzle.budget.bombs == 1 && puzzle.budget.blast == 3);
  CHECK(!faultInSolution(level) && levelFormat >= 2);
}

}  // namespace

int main() try {
  useMaterials();
  useColours();
  useBlocks();
  useTaps();
  useWatchers();
  usePuzzles();
  std::cout << checks - failures << " of " << checks << " hold\n";
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
