#include "engine/daily/composer.hpp"

#include <algorithm>

namespace scree::daily {
namespace {

constexpr int hallWidth = 23;
constexpr int hallMiddle = 12;
constexpr int hallWall = 2;
constexpr Row hallSides = columns(1, hallWall) | columns(hallWidth - hallWall + 1, hallWidth);

int widthOf(Drawing drawing) {
  return static_cast<int>(std::min(drawing.find('/'), drawing.size()));
}
int heightOf(Drawing drawing) { return static_cast<int>(std::ranges::count(drawing, '/')) + 1; }

/// Where a drawing goes: its top left cell, before any mirroring about the hall's middle.
struct Placing {
  Drawing drawing;
  int left;
  int top;
  bool mirrored = false;

  Rows cellsOf(std::string_view letters) const {
    Rows cells{};
    int x = left;
    unsigned y = rowAt(top);
    for (const char letter : drawing) {
      if (std::ranges::count(letters, letter) > 0)
        cells[y] |= Row{1} << (mirrored ? hallWidth + 1 - x : x);
      x = letter == '/' ? left : x + 1;
      y -= letter == '/' ? 1 : 0;
    }
    return cells;
  }
  Placing twin(int sag = 0) const { return {drawing, left, top - sag, !mirrored}; }
};

void addRows(Rows& to, const Rows& cells) {
  for (unsigned y = 0; y < to.size(); ++y) to[y] |= cells[y];
}

Row shadowOf(const Rows& cells) {
  Row shadow = 0;
  for (const Row row : cells) shadow |= row;
  return shadow;
}

class Composer {
 public:
  Composer(const Motif& motif, Random& random) : motif_(motif), random_(random) {}

  std::optional<Scene> run(unsigned pieces) {
    buildHall(random_.between(21, 23) + static_cast<int>(pieces) / 2);
    for (int tries = 0; tries < 150 && scene_.pieces.size() < pieces; ++tries) hangMore();
    if (scene_.pieces.size() < pieces) return std::nullopt;
    for (int tries = 0, wanted = random_.between(1, 2); tries < 30 && wanted > 0; ++tries)
      wanted -= addShelves() ? 1 : 0;
    if (!openWindows(Side::Left) || !openWindows(Side::Right)) return std::nullopt;
    return scene_;
  }

 private:
  Row taken(unsigned y) const {
    return scene_.fixed[y] | scene_.start.rigid[y] | scene_.start.rock[y];
  }

  /// Whether `cells` touch nothing, even at a corner.
  bool isClear(const Rows& cells) const {
    for (unsigned y = 1; y <= mostRows; ++y) {
      if (cells[y] != 0 && (widened(cells[y]) & (taken(y - 1) | taken(y) | taken(y + 1))) != 0)
        return false;
    }
    return true;
  }

  void build(const Placing& half) {
    for (const Placing& placing : {half, half.twin()}) {
      addRows(scene_.fixed, placing.cellsOf("#g"));
      addRows(scene_.water, placing.cellsOf("~"));
      addRows(scene_.glass, placing.cellsOf("g"));
    }
  }

  void buildHall(int height) {
    scene_.size = {hallWidth, height};
    std::fill_n(scene_.fixed.begin() + 1, height, hallSides);
    const Placing roof{anyOf(motif_.roofs, random_), 1, height};
    const Drawing ground = anyOf(motif_.floors, random_);
    const Placing floor{ground, 1, heightOf(ground)};
    floor_ = floor.top;
    build(roof);
    build(floor);
    const Row spouts = shadowOf(roof.cellsOf("v")) | shadowOf(roof.twin().cellsOf("v"));
    addRuns(shadowOf(floor.cellsOf("u")) | shadowOf(floor.twin().cellsOf("u")), 2, floor_,
            scene_.bins);
    const int rocks = random_.between(8, 12);
    for (int column = 1; column <= hallWidth; ++column) {
      if ((spouts >> column & 1) != 0)
        scene_.actions.emplace_back(Pour::at(pointAt(column, height), rocks));
    }
  }

  /// Draws a thread up from `cell` to a wall or a piece. It must be long enough to be cut.
  bool tie(Row cell, unsigned from) {
    unsigned end = from;
    for (; (taken(end) & cell) == 0; ++end) {
      if (end == rowAt(scene_.size.height) || (taken(end) & widened(cell)) != 0) return false;
    }
    for (unsigned y = from; y < end; ++y) {
      scene_.start.rigid[y] |= cell;
      scene_.threads[y] |= cell;
    }
    return end - from >= 2 && end - from <= 10;
  }

  bool hang(const Placing& placing, std::string name, std::uint32_t colour) {
    if (!isClear(placing.cellsOf("*o|"))) return false;
    for (Row ties = shadowOf(placing.cellsOf("|")); ties != 0; ties &= ties - 1)
      if (!tie(firstFrom(Side::Left, ties), rowAt(placing.top))) return false;
    scene_.pieces.push_back({placing.cellsOf("*"),
                             rowAt(placing.top - heightOf(placing.drawing) + 1), std::move(name),
                             colour});
    addRows(scene_.start.rigid, scene_.pieces.back().cells);
    addRows(scene_.start.rock, placing.cellsOf("o"));
    return true;
  }

  /// Hangs a piece in the middle, or a pair, if it fits and may meet another as it falls.
  void hangMore() {
    const bool single = scene_.pieces.empty() || random_.chance(1, 5);
    const auto [name, drawing] = anyOf(single ? motif_.centres : motif_.pairs, random_);
    // The description tells the pieces apart by name.
    if (std::ranges::count(figuresHung_, name) > 0) return;
    const int width = widthOf(drawing);
    const int left =
        single ? hallMiddle - width / 2 : random_.between(hallWall + 2, hallMiddle - width);
    const int top = random_.between(floor_ + 4 + heightOf(drawing), scene_.size.height - 3);
    const int sag = random_.between(0, motif_.skew);
    if (!scene_.pieces.empty() &&
        (shadowOf(scene_.start.rigid) & columns(left, left + width - 1)) == 0)
      return;
    const Placing placing{drawing, left, top};
    const Board start = scene_.start;
    const Rows threads = scene_.threads;
    const auto pieces = scene_.pieces.size();
    const int leftSag = random_.chance(1, 2) ? sag : 0;
    if (single ? hang(placing, std::string(name), motif_.centreColour)
               : hang({drawing, left, top - leftSag}, "left " + std::string(name),
                      motif_.pairColour) &&
                     hang(placing.twin(sag - leftSag), "right " + std::string(name),
                          motif_.pairColour)) {
      figuresHung_.push_back(name);
      return;
    }
    scene_.start = start;
    scene_.threads = threads;
    scene_.pieces.resize(pieces);
  }

  bool addShelves() {
    const Drawing drawing = anyOf(motif_.shelves, random_);
    const int left = random_.between(hallWall + 2, hallMiddle + 1 - widthOf(drawing));
    const Placing placing{drawing, left, random_.between(floor_ + 3, scene_.size.height - 9)};
    if (!isClear(placing.cellsOf("#g")) || !isClear(placing.twin().cellsOf("#g"))) return false;
    build(placing);
    return true;
  }

  /// Opens a few rows to sticks: mostly onto threads, and one low, onto whatever has fallen by
  /// then. With every row open there would be too many lines to prove a par in time.
  bool openWindows(Side side) {
    const Row wall =
        hallSides & (side == Side::Left ? columns(1, hallMiddle) : ~columns(1, hallMiddle));
    Row reached = 0;
    int opened = 0;
    for (int tries = 0; tries < 60 && opened < 4; ++tries) {
      const int height = random_.between(floor_ + 1, scene_.size.height - 1);
      const unsigned y = rowAt(height);
      // No two are neighbours, so that each looks like a window and is easy to aim at.
      if ((scene_.fixed[y - 1] & scene_.fixed[y] & scene_.fixed[y + 1] & wall) == 0) continue;
      const Row met = firstFrom(side, taken(y) & ~hallSides);
      const bool ontoThread = (met & scene_.threads[y] & (tries < 30 ? ~reached : ~Row{0})) != 0;
      if (!ontoThread && (opened < 2 || met != 0 || height > scene_.size.height / 2)) continue;
      reached |= met;
      scene_.fixed[y] &= ~wall;
      scene_.actions.emplace_back(Stick{side, Height(height)});
      ++opened;
    }
    return opened >= 3;
  }

  const Motif& motif_;
  Random& random_;
  Scene scene_;
  std::vector<std::string_view> figuresHung_;
  /// The height of the floor's highest cell.
  int floor_ = 0;
};

}  // namespace

std::optional<Scene> compose(const Motif& motif, unsigned pieces, Random& random) {
  return Composer(motif, random).run(pieces);
}

Grid gridOf(const Scene& scene, const Motif& motif) {
  Grid grid(scene.size, builtInMaterials(2));
  const auto paint = [&](const Rows& cells, Cell material, Dye dye = Dye::None) {
    for (int y = 1; y <= scene.size.height; ++y) {
      for (int x = 1; x <= scene.size.width; ++x)
        if ((cells[rowAt(y)] >> x & 1) != 0)
          grid.put(grid.indexOf(pointAt(x, y)), {material, {}, dye});
    }
  };
  paint(scene.fixed, Cell::Wall, dyeOf(motif.wallColour));
  paint(scene.glass, Cell::Glass);
  paint(scene.water, Cell::Water);
  paint(scene.start.rock, Cell::Rock);
  for (const Piece& piece : scene.pieces) paint(piece.cells, Cell::Mineral, dyeOf(piece.colour));
  // With no fire, wood acts as mineral does. It only tells the threads from the pieces.
  paint(scene.threads, Cell::Wood);
  return grid;
}

}  // namespace scree::daily
