// A program written against release 1, which uses every supported name of its engine.
// Frozen: every later engine must compile it and pass it as it stands. Usage: program SCRATCH-FILE
#include <engine/scree.hpp>
#include <iostream>
#include <type_traits>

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

template <class Error, class Call>
bool throws(Call call) {
  try {
    call();
  } catch (const Error&) {
    return true;
  }
  return false;
}

template <class Enum, class... More>
constexpr bool countsFromZero(Enum first, More... more) {
  int number = 0;
  return static_cast<int>(first) == 0 && ((static_cast<int>(more) == ++number) && ...);
}

static_assert(countsFromZero(Cell::Empty, Cell::Wall, Cell::Mineral, Cell::Rock, Cell::Outside));
static_assert(countsFromZero(Side::Left, Side::Right));
static_assert(countsFromZero(GoalKind::Rock, GoalKind::Mineral, GoalKind::Clear, GoalKind::Keep));
static_assert(countsFromZero(Sides::Both, Sides::Left, Sides::Right, Sides::Alternate,
                             Sides::None));
static_assert(countsFromZero(Terrain::Blank, Terrain::Caves, Terrain::Towers, Terrain::Pegs));
static_assert(countsFromZero(Alphabet::Level, Alphabet::Contest));
static_assert(countsFromZero(ContestKind::Minerals, ContestKind::Rocks));
static_assert(countsFromZero(FileKind::Level, FileKind::ShareCode, FileKind::Contest));
static_assert(countsFromZero(Gesture::New, Gesture::Continued));
static_assert(countsFromZero(Use::Sparse, Use::Dense));
static_assert(countsFromZero(SolverResult::Outcome::Solved, SolverResult::Outcome::Impossible,
                             SolverResult::Outcome::OutOfTime, SolverResult::Outcome::OutOfMemory));
static_assert(sizeof(Cell) == 1 && sizeof(Tint) == 1 && tintGrains == 8 && tintPhases == 32);
static_assert(std::is_same_v<Index, std::int32_t> && std::is_same_v<Count, std::int64_t>);
static_assert(std::is_same_v<Move, std::variant<Stick, Pour, Paint>>);
static_assert(std::is_same_v<decltype(Shape::area), std::variant<Rect, Stroke, Flood>>);
static_assert(std::is_same_v<Pulse, std::function<void()>>);
static_assert(std::is_same_v<Tiles, std::vector<std::shared_ptr<const Tile>>>);
static_assert(std::is_same_v<Column, Coordinate<FromTheLeft>>);
static_assert(std::is_same_v<Height, Coordinate<FromTheFloor>>);
static_assert(maxSide == 32'768 && maxCells == 67'108'864 && maxCount == 1'000'000'000);
static_assert(maxBrushSize == 512 && maxActions == 1000 && maxFileBytes == 256 << 20);
static_assert(levelFormat >= 1 && Grid::tileSide == 64 && Tile::area == 4096);
static_assert(Snapshots::defaultCap == 256U << 20 && Effort::betweenPulses > 0);

Grid gridOf(std::string rows) {
  std::ranges::replace(rows, ' ', '\n');
  return parseGrid({rows, "grid"});
}

constexpr std::string_view puzzleText = R"(format = 1
title = "Thread"
grid = '''
..#..
..*..
..*..
.....
'''
solution = 'left 3'
[budget]
actions = 2
par = 1
[[goals]]
kind = "mineral"
cells = [[3, 1, 3, 1]]
)";

Level puzzle() { return parseLevel(puzzleText, "puzzle.toml"); }

void useCoordinates() {
  Column column(3);
  ++column;
  CHECK(column.value == 4 && column + 1 > column && (column - 1) - Column() == 2);
  const Point point{Column(2), Height(3)};
  CHECK(point.moved(1, -1) == pointAt(3, 2) && point.column.value + point.height.value == 5);
  const Rect rect = Rect::between(pointAt(4, 1), point);
  CHECK(rect == rectAt(2, 1, 4, 3) && rect.low == pointAt(2, 1) && rect.high == pointAt(4, 3));
  CHECK(rect.width() == 3 && rect.height() == 3 && !rect.empty() && rect.contains(point));
  CHECK(rect.grown(1).clipped(rect) == rect && rect.joined(rect.grown(1)) == rect.grown(1));
  const Size size = checkedSize(4, 3);
  CHECK(size == Size{.width = 4, .height = 3} && size.cells() == 12 && size.bounds().width() == 4);
  CHECK(throws<InputError>([] { checkedSize(maxSide + 1, 1); }));
  const Span span{.begin = 2, .end = 5};
  CHECK(span.length() == 3 && span.shifted(1).widened() == Span{2, 7});
  std::vector<Span> spans{{5, 6}, span};
  mergeSpans(spans);
  CHECK(spans == std::vector<Span>{{2, 6}});
}

void useBuffers() {
  ZeroedBuffer<int> buffer(4, Use::Sparse);
  buffer[1] = 7;
  const ZeroedBuffer<int> copy = buffer;
  CHECK(copy.size() == 4 && copy[1] == 7 && *copy.data() == 0 && ZeroedBuffer<int>().empty());
  const std::unique_ptr<void, ReleaseZeroed> memory = allocateZeroed(1 << 20, Use::Dense);
  expectWrites(memory.get(), 1 << 20);
  CHECK(*static_cast<const char*>(memory.get()) == 0);
}

void useGrids() {
  Grid grid = Grid::withTracking(Grid({4, 3}));
  CHECK(Grid().size() == Size{} && grid.width() == 4 && grid.height() == 3 && grid.tracked());
  CHECK(grid.bounds() == rectAt(1, 1, 4, 3) && grid.top() == Height(3));
  const Index at = grid.indexOf(pointAt(2, 3));
  CHECK(grid.pointOf(at - grid.pitch()) == pointAt(2, 2) && grid.heightOf(at) == Height(3));
  CHECK(grid.everything().end < grid.indexCount() && grid[pointAt(0, 1)] == Cell::Outside);
  CHECK(grid.rectOf(grid.rowOf(grid.bounds(), Height(2))) == rectAt(1, 2, 4, 2));
  grid.set(at, Cell::Rock, Tint{9});
  grid.lower({at, at + 1}, 2);
  const Index rest = at - 2 * grid.pitch();
  CHECK(grid[rest] == Cell::Rock && grid.tint(rest) == Tint{9} && grid.tints()[rest] == Tint{9});
  grid.set(pointAt(1, 1), Cell::Wall);
  grid.fill(rectAt(4, 1, 9, 2), Cell::Mineral);
  grid.fill(Span{at, at + 1}, Cell::Wall);
  const std::uint32_t writes = grid.tileWrites(0);
  grid.cells()[at + 1] = Cell::Wall;
  grid.touch({at + 1, at + 2});
  CHECK(grid.tileCount() == 1 && grid.tileRect(0) == grid.bounds() && grid.tileWrites(0) != writes);
  CHECK(grid == gridOf(".##. ...* #o.*") && grid.count(Cell::Wall) == 3 && grid.bytes() >= 24);
  CHECK(grid.hash() == 0x66C13E0214FAC984U);
  CHECK(generate(Terrain::Caves, {200, 100}, 7).hash() == 0xEA9B0337F14ADF1DU);
  CHECK(generate(Terrain::Towers, {200, 100}, 7).hash() == 0x940F3D9995D8D2FDU);
  CHECK(generate(Terrain::Pegs, {200, 100}, 7).hash() == 0xC6C9A46C3E1C9CC3U);
}

void useMoves() {
  const Size size{5, 4};
  const Pour pour{Column(1), Column(3), Column(2), Height(4), 7};
  CHECK(pour.width() == 3 && pour.source(2) == pointAt(1, 4) && partsOf(pour) == 7);
  CHECK(pour.slice(2, 4) == Pour::across(pour.first, pour.last, pour.height, 2));
  CHECK(Pour::at(pointAt(2, 4)).start == Column(2) && Pour::at(pointAt(2, 4), 3).count == 3);
  const Shape stroke{.material = Cell::Wall, .area = Stroke{.size = 1, .points = {pointAt(1, 1)}}};
  const Paint paint{.shapes = {stroke, {Cell::Rock, Flood{.seed = pointAt(2, 2)}}}};
  CHECK(spansOf(stroke, Grid(size)).size() == 1);
  const std::vector<Move> moves{Stick{.side = Side::Right, .height = Height(2)}, pour, paint};
  const std::string text = formatMoves(moves, size);
  CHECK(text == "right 2\nrain 1 3 7 from 2\nedit stroke wall 1 1 1; flood rock 2 2\n");
  CHECK(parseMoves({text, "moves"}, size) == moves);
  CHECK(parseMove(formatMove(pour, size), size) == Move(pour));
  CHECK(movesKey("moves", moves, size) == "moves = '''\n" + text + "'''\n");
  CHECK(throws<InputError>([&] { validate(pour, Size{2, 2}); }));
}

void useText() {
  CHECK(isSpace('\t') && trimmed(" a ") == "a" && lowerCase("Ab") == "ab");
  CHECK(withoutByteOrderMark("\xEF\xBB\xBFx") == "x" && wholeNumber("12") == 12);
  std::string_view rest = "a,b c";
  CHECK(takeUntil(rest, ',') == "a" && takeWord(rest) == "b" && scree::quoted(rest) == "' c'");
  CHECK(quotedCharacter("xy") == "'x'" && grouped(1000) == "1,000");
  CHECK(counted(2, "rock") == "2 rocks");
  const Passage passage{.text = "a\nb", .file = "f", .firstLine = 3, .spansLines = true};
  CHECK(passage.lineOf(passage.text.substr(2)) == 4);
  CHECK(passage.at(passage.text, [] { return 1; }) == 1);
  CHECK(throws<InputError>([&] { passage.fail(passage.text, "cause"); }));
  CHECK(std::string(InputError("f", 2, "cause").what()) == "f:2: cause");
}

void useFormats(const std::filesystem::path& scratch) {
  Level level = puzzle();
  CHECK(level.title == "Thread" && level.description.empty() && level.opening().empty());
  CHECK(level.alphabet == Alphabet::Level && !level.bookmark && level.moves.empty());
  const Budget budget{
      .actions = 2, .par = 1, .sides = Sides::Both, .pour = 0, .spouts = {}, .preview = true};
  const Goal goal{.kind = GoalKind::Mineral, .cells = {rectAt(3, 1, 3, 1)}, .count = {}};
  const Move stick = Stick{Side::Left, Height(3)};
  CHECK(level.puzzle == Puzzle{.goals = {goal}, .budget = budget, .solution = {stick}});
  level.bookmark = Bookmark{.opening = {}, .position = {.move = 0, .part = 0}, .reached = {0, 0}};
  CHECK(formatLevel(level).starts_with("format = 1\n"));
  CHECK(throws<NewerFormatError>([] { parseLevel("format = 999", "new.toml"); }));

  writeFile(scratch, formatLevel(level));
  const FileContents file = readFile(scratch);
  CHECK(file.text() == std::string_view(file.buffer.data(), file.size));
  CHECK(kindOf(scratch, file.text()) == FileKind::Level && loadLevel(scratch) == level);
  CHECK(throws<FileError>([&] { readFile(scratch / "none"); }));
  CHECK(readStandardInput().size == 0);
  const std::string code = encodeShareCode(level);
  CHECK(isShareCode(code) && decodeShareCode(code) == level && parseAny(code, "code") == level);

  const Contest contest = parseContest("2 2 .. X. 1 2", "contest", ContestKind::Rocks);
  CHECK(contest.kind == ContestKind::Rocks && !contest.kindAssumed && contest.numbers.size() == 1);
  CHECK(levelOf(contest).grid == contest.grid && alternatingSide(1) == Side::Right);
  std::string printed;
  printGrid(contest.grid, Alphabet::Contest, [&](std::string_view piece) { printed += piece; });
  CHECK(printed == "..\nX.\n" && formatGrid(contest.grid) == "..\n#.\n");
  CHECK(measureGrid({"...\n...", "grid"}) == Size{3, 2});
}

void useRules() {
  Grid grid = gridOf("o.* ... o..");
  CHECK(rules::step(grid, pointAt(1, 3)) == pointAt(1, 2));
  CHECK(rules::collapse(grid) && rules::avalanche(grid) && grid == gridOf("... ... oo*"));
  grid.set(pointAt(3, 3), Cell::Rock);
  rules::roll(grid, pointAt(3, 3));
  rules::settle(grid);
  Tally tally;
  const Move stick = Stick{Side::Right, Height(1)};
  const Grid played = rules::play(grid, {&stick, 1});
  CHECK(played == skip(grid, {&stick, 1}));
  rules::apply(grid, stick, tally);
  CHECK(grid == played && grid == gridOf("... ... ooo"));
  CHECK(tally == Tally{.sticks = 1, .mineralsBroken = 1, .rocksPlaced = 0, .rocksBlocked = 0});
}

class Diary : public Watcher {
 public:
  std::string events;

  void stickFlew(const Stick& /*stick*/, Point /*stop*/, Cell /*struck*/) override {
    events += 's';
  }
  void piecesFell(const Grid& /*before*/, std::span<const FallingSpan> spans) override {
    events += spans.front().from.length() == 1 && spans.front().drop == 1 ? 'f' : '?';
  }
  void rockPoured(std::span<const Index> /*path*/, Tint /*tint*/) override { events += 'p'; }
  void rockSlid(std::span<const Index> /*path*/, Tint /*tint*/) override { events += 'a'; }
  void rockBlocked(Point /*source*/) override { events += 'b'; }
  void painted(const Grid& /*after*/, std::span<const Span> /*spans*/) override { events += 'P'; }
};

void useSimulations() {
  Simulation simulation(puzzle().grid);
  Diary diary;
  simulation.setWatcher(&diary);
  simulation.setPulse([] {});
  simulation.settle();
  const Stick stick{Side::Left, Height(3)};
  CHECK(stopOf(stick, simulation.grid()) == pointAt(3, 3));
  simulation.throwStick(stick);
  simulation.dropRocks(pointAt(3, 4), 1);
  simulation.dropRocks(std::vector<std::uint16_t>{1});
  CHECK(simulation.pour(Pour::at(pointAt(5, 4), 9), 1) == 1);
  simulation.paint({Cell::Rock, rectAt(3, 3, 3, 3)});
  CHECK(!simulation.settled());
  simulation.apply(stick);
  CHECK(diary.events == "sfbppPas" && simulation.grid() == gridOf("..#.. ..... ..o.. o.*.o"));
  CHECK(simulation.ledger().tally == simulation.tally() && simulation.effort() > 0);
  CHECK(simulation.pourPaths().totalDepth() <= 5 && simulation.avalanchePaths().bytes() > 0);
  simulation.restore(Simulation::Ledger{.tally = {}, .rocksTinted = 0}, true,
                     [](Grid& grid) { grid.fill(grid.bounds(), Cell::Empty); });
  CHECK(simulation.tally() == Tally{} && simulation.grid().count(Cell::Empty) == 20);
}

void useCheckpoints() {
  Grid grid({5, 8});
  Effort effort;
  int pulses = 0;
  effort.setPulse([&] { ++pulses; });
  effort.spend(Effort::betweenPulses);
  CHECK(pulses == 1 && effort.total() == Effort::betweenPulses);
  Checkpoints paths(grid, effort);
  const auto place = [&](Index rest) { grid.set(rest, Cell::Rock); };
  const Index source = grid.indexOf(pointAt(3, 8));
  CHECK(stepFrom(grid.cells(), grid.pitch(), source) == grid.pitch());
  CHECK(paths.roll(Column(3), source, 2, place) == 2 && paths.depth(Column(3)) > 0);
  std::vector<Index> path;
  paths.trace(Column(3), path);
  CHECK(path.front() == source);
  place(paths.restOf(pointAt(3, 8)));
  CHECK(paths.rollEach(std::vector<std::uint16_t>{3}, Height(8), place) == 1);
  paths.forget(grid.bounds());
  CHECK(paths.restOfRising(pointAt(1, 5)) == grid.indexOf(pointAt(1, 1)));
  paths.forgetAll();
  CHECK(!paths.looksLevel(Column(1)) || paths.landOnTheLevel(pointAt(1, 8), 1).length() == 0);
  const CheckpointStats& stats = paths.stats();
  CHECK(stats.pushes + stats.pops + stats.joins + stats.cuts + stats.stepsWalked > 0);
  CHECK(stats.stepsOwed > 0 && grid.count(Cell::Rock) == 4);
}

void useTimelines() {
  const std::vector<Move> moves{Pour::at(pointAt(3, 4), 4)};
  Timeline timeline(Grid({5, 4}), moves, Snapshots::defaultCap);
  CHECK(timeline.position() == Position{} && timeline.end() == Position{1, 0});
  timeline.play({0, 2}, nullptr);
  CHECK(*timeline.moveAt(timeline.position()) == moves[0] && timeline.moves() == moves);
  const Tiles half = timeline.tiles();
  CHECK(half[0]->cells[2] == Cell::Rock && half[0]->tints.size() == Tile::area);
  CHECK(half[0]->bytes() > Tile::area);
  timeline.seek(timeline.end());
  CHECK(timeline.simulation().tally().rocksPlaced == 4 && timeline.snapshots().count() == 1);
  CHECK(timeline.splice(0, 1, {}) == moves && timeline.grid().count(Cell::Rock) == 0);

  Grid copy = Grid::withTracking(Grid({5, 4}));
  TileMirror mirror;
  mirror.restore(copy, half);
  CHECK(!mirror.changed(copy, 0) && mirror.capture(copy) == half && copy.count(Cell::Rock) == 2);

  Snapshots snapshots(Snapshots::defaultCap);
  snapshots.add({.position = {}, .effort = 0, .ledger = {}, .tiles = half, .bytes = 0});
  snapshots.add(Snapshot{{1, 0}, 5, {}, half, 0});
  CHECK(snapshots.latestUpTo({2, 0}).effort == 5 && snapshots.effortUntilDue({2, 0}, 5) > 0);
  snapshots.carry({0, 0}, [](Position) { return std::nullopt; });
  CHECK(snapshots.count() == 1 && snapshots.bytes() > 0);
}

void useSessions() {
  Session session(puzzle(), "puzzle.toml");
  session.setPulse([] {});
  session.resume();
  session.setSource(session.source() + "!");
  const Count revision = session.revision();
  const Move stick = Stick{Side::Left, Height(3)};
  session.play(session.act(stick, Gesture::New), nullptr);
  CHECK(session.position() == session.end() && session.reached() == session.end());
  CHECK(session.revision() > revision && session.movesPlayed() == session.moves());
  CHECK(session.save().moves.size() == 1 && session.save().bookmark && session.source()[11] == '!');
  session.undo();
  CHECK(!session.canUndo() && session.canRedo() && session.moves().empty());
  session.redo();
  session.seek({0, 0});

  Foresight foresight(session.grid().size());
  const Forecast forecast = foresight.look(session.tiles(), stick);
  const Forecast::Change& change = forecast.changes.front();
  CHECK(forecast.falling.size() == 1 && change.cells.length() == 1);
  CHECK(change.becomes == Cell::Mineral && pathOfRock(session.grid(), pointAt(1, 4)).size() == 4);

  session.skip(session.position());
  session.play(session.edit({Cell::Rock, rectAt(1, 4, 1, 4)}), nullptr);
  CHECK(session.timeline().grid() == gridOf("o.#.. ..... ..... ..*.."));
  session.clear();
  CHECK(session.grid().count(Cell::Empty) == 20);
  session.restart();
  CHECK(session.moves().empty() && session.grid() == puzzle().grid);
  session.revise("New", "Words", std::nullopt, Gesture::New);
  CHECK(session.level().title == "New" && !session.level().puzzle);
  const Count world = session.worldNumber();
  session.open(Level{}, "other");
  CHECK(session.worldNumber() > world && session.grid().size() == Size{});
  session.undo();
  session.undo();
  CHECK(session.level() == puzzle());
}

void usePuzzles() {
  const Level level = puzzle();
  Referee referee(level);
  Referee::Mark mark;
  referee.mark(mark);
  CHECK(mark.grid == referee.grid() && mark.disturbed == 0 && mark.spent + mark.sticks == 0);
  const Referee::Key key = referee.key();
  std::vector<Move> options;
  referee.listOptions(options);
  CHECK(options.size() == 4 && referee.allows(Side::Left) && !referee.objection(options[0]));
  referee.play(referee.puzzle().solution[0]);
  const GoalProgress progress = referee.progress(0, referee.grid());
  CHECK(progress.have == progress.need && progress.met() && referee.cellsOf(0).size() == 1);
  CHECK(referee.won() && !referee.spoiled() && referee.spent() == 1 && referee.key() != key);
  referee.goBack(mark);
  CHECK(referee.key() == key && !faultInSolution(level));

  const SolverLimits limits{.memoryBytes = 1 << 20, .outOfTime = [] { return false; }};
  const SolverResult result = solve(level, {}, limits);
  CHECK(result.outcome == SolverResult::Outcome::Solved && result.solution.size() == 1);
  CHECK(result.ruledOut == 0 && result.actionsTried > 0);
  const Hint hint = findHint(level, {}, limits).value_or(Hint{});
  CHECK(hint.undo == 0 && hint.next == result.solution[0] && hint.proven);
  CHECK(randomWins(level, 100, 1) == 53);
}

}  // namespace

int main(int argumentCount, char** arguments) try {
  if (argumentCount != 2) return 2;
  useCoordinates();
  useBuffers();
  useGrids();
  useMoves();
  useText();
  useFormats(arguments[1]);
  useRules();
  useSimulations();
  useCheckpoints();
  useTimelines();
  useSessions();
  usePuzzles();
  writeStandardOutput(std::to_string(checks - failures) + " of " + std::to_string(checks) +
                      " hold\n");
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
