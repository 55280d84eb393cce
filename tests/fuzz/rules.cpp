// The fast paths against the plain rules, on a world and moves that the input spells out.
#include "tests/fuzz/fuzz.hpp"

namespace scree {
namespace {

/// One byte a choice, so that a small change to the input is a small change to the level.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : rest_(bytes) {}

  bool more() const { return !rest_.empty(); }
  int between(int lowest, int highest) {
    if (!more()) return lowest;
    const int byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return lowest + byte % (highest - lowest + 1);
  }
  bool flag() { return between(0, 1) == 1; }
  Cell material() {
    const std::vector<Material>& rows = builtInMaterials().rows();
    return rows.at(static_cast<std::size_t>(between(0, static_cast<int>(rows.size()) - 1))).cell;
  }
  Cell poured() {
    const Cell cell = material();
    return canBePoured(cell) ? cell : Cell::Rock;
  }
  Point point(Size size) {
    return {Column(between(1, size.width)), Height(between(1, size.height))};
  }
  Rect rect(Size size) { return Rect::between(point(size), point(size)); }

 private:
  std::string_view rest_;
};

Grid chooseGrid(Choices& choose) {
  // Past 64 cells, the fast paths' bit rows take a second word.
  const auto side = [&] { return choose.between(1, choose.between(0, 7) == 7 ? 72 : 16); };
  const Size size{side(), side()};
  Grid grid(size);
  for (int blocks = choose.between(0, 7); blocks > 0; --blocks) {
    const Rect block = choose.rect(size);
    grid.fill(block, choose.material());
  }
  for (int cells = choose.between(0, 63); cells > 0; --cells) {
    const Point cell = choose.point(size);
    grid.set(cell, choose.material());
  }
  return grid;
}

Move chooseTaps(Choices& choose, Size size) {
  Taps taps;
  for (int count = choose.between(0, 3); count > 0; --count) {
    const Rect mouth = choose.rect(size);
    taps.push_back({mouth.low.column, mouth.high.column, mouth.high.column, mouth.high.height,
                    choose.between(1, 20), choose.between(0, 255), choose.poured()});
  }
  return TapRun::of(std::move(taps), choose.between(1, 64));
}

Move chooseCells(Choices& choose, Size size) {
  const Rect bounds = choose.rect(size);
  Block block;
  for (int cell = 0; cell < bounds.width() * bounds.height(); ++cell) {
    const Cell material = choose.material();
    block.append(bounds.low.moved(cell % bounds.width(), cell / bounds.width()), {material},
                 isRigid(material)
                     ? choose.between(0, std::min(3, static_cast<int>(block.runs.size())))
                     : 0);
  }
  return Paint{{Cells::of(std::move(block))}};
}

Move chooseMove(Choices& choose, Size size) {
  const int kind = choose.between(0, 9);
  if (kind >= 8) return kind == 8 ? chooseTaps(choose, size) : chooseCells(choose, size);
  const Point at = choose.point(size);
  if (kind < 3) {
    const int sort = choose.between(0, 15);
    if (sort == 5) return NewRules{.pieces = choose.flag() ? Pieces::Fall : Pieces::Tumble};
    Stick stick{choose.flag() ? Side::Left : Side::Right, at.height};
    if (sort == 6 || sort == 7) stick.kind = Stick::Heavy{choose.between(1, 24)};
    if (sort == 8 || sort == 9) stick.kind = Stick::Torch{};
    if (sort > 9) stick.kind = Stick::Bomb{sort - 9};
    return stick;
  }
  if (kind <= 4) {
    const int last = kind == 3 ? at.column.value : choose.between(at.column.value, size.width);
    return Pour{at.column, Column(last),           Column(choose.between(at.column.value, last)),
                at.height, choose.between(1, 256), choose.poured()};
  }
  Paint paint{{{choose.material(), Rect{at, at}}}};
  if (kind == 6) paint.shapes.emplace_back(choose.material(), choose.rect(size));
  if (kind == 7)
    std::get<Shape>(paint.shapes.front()).area =
        Stroke{choose.between(1, 4), {at, choose.point(size)}};
  const int more = choose.between(0, 7);
  if (more == 6) paint.shapes.emplace_back(Fire{choose.rect(size)});
  if (more == 7) paint.shapes.emplace_back(Blast{choose.point(size), choose.between(1, 20)});
  return paint;
}

}  // namespace

void fuzz(std::string_view input) {
  Choices choose(input);
  Level level;
  level.grid = chooseGrid(choose);
  Simulation fast(choose.flag() ? Grid::withTracking(level.grid) : level.grid);
  Grid plain = level.grid;
  Tally tally;
  const auto compare = [&] {
    if (fast.grid() == plain && fast.tally() == tally) return;
    require(false, "fast equals plain on this level:\n" + formatLevel(level));
  };
  rules::settle(plain);
  fast.settle();
  compare();
  while (choose.more()) {
    const Move& move = level.moves.emplace_back(chooseMove(choose, plain.size()));
    rules::apply(plain, move, tally);
    fast.apply(move);
    compare();
  }
}

}  // namespace scree
