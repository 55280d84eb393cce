#include "game/playback/edits/catching.hpp"

#include <algorithm>
#include <unordered_set>

#include "game/playback/motion/throws.hpp"

namespace scree {
namespace {

struct Flying {
  Span span;
  int piece = 0;
};

/// Sorted.
std::vector<Flying> flyingIn(const Keyframe& picture, Index pitch, Index broken) {
  std::vector<Flying> flying;
  int pieces = 0;
  for (const Body& body : picture.bodies) {
    if (!body.flying()) continue;
    std::vector<Span> spans;
    for (const Span span : body.spans) {
      const bool holds = broken >= span.begin && broken < span.end;
      for (const Span part : {Span{span.begin, holds ? broken : span.end},
                              Span{holds ? broken + 1 : span.end, span.end}}) {
        if (part.length() > 0) spans.push_back(part);
      }
    }
    for (const std::vector<Span>& part : connectedParts(spans, pitch)) {
      ++pieces;
      for (const Span span : part) flying.push_back({span, pieces});
    }
  }
  std::ranges::sort(flying, {}, [](const Flying& part) { return part.span.begin; });
  return flying;
}

/// As a block keeps a cell: of its tint, only a grain's stratum.
CellContents plain(CellContents contents) {
  contents.tint = isGrain(contents.material) ? stratumOf(contents.tint) : Tint{};
  return contents;
}

CellContents contentsOf(const Tile* tile, Point cell) {
  if (tile == nullptr) return {};
  const auto within = [](int place) {
    return static_cast<std::size_t>(place - 1) % Grid::tileSide;
  };
  const std::size_t at = within(cell.height.value) * Grid::tileSide + within(cell.column.value);
  return plain({tile->cells[at], tile->tints.empty() ? Tint{} : tile->tints[at],
                tile->dyes.empty() ? Dye::None : tile->dyes[at]});
}

CellContents restingIn(const Keyframe& picture, Point cell) {
  const int tilesAcross = (picture.size.width + Grid::tileSide - 1) / Grid::tileSide;
  const int tile = (cell.height.value - 1) / Grid::tileSide * tilesAcross +
                   (cell.column.value - 1) / Grid::tileSide;
  return contentsOf(picture.resting[static_cast<std::size_t>(tile)].get(), cell);
}

/// The first cell that stops the stick, and what is there.
std::pair<Point, Cell> struckBy(const Stick& stick, const Keyframe& picture) {
  const auto width = static_cast<std::size_t>(picture.size.width);
  std::vector<Cell> moving(width + 1);
  for (const Block::Run& run : stick.burning ? liquidCellsOf(picture) : std::vector<Block::Run>()) {
    if (run.first.height == stick.height)
      std::fill_n(moving.begin() + run.first.column.value, run.length, run.contents.material);
  }
  if (!picture.movingGrains.empty()) {
    for (const MovingGrain& grain :
         picture.movingGrains[static_cast<std::size_t>(stick.height.value)])
      moving[grain.column] = grain.contents.material;
  }
  Point cell{Column(stick.side == Side::Left ? 1 : picture.size.width), stick.height};
  for (; picture.size.bounds().contains(cell); cell = cell.moved(-stepTo(stick.side), 0)) {
    for (const Cell met :
         {restingIn(picture, cell).material, moving[static_cast<std::size_t>(cell.column.value)]}) {
      if (stick.burning ? met != Cell::Empty : isSolid(met)) return {cell, met};
    }
  }
  return {cell, Cell::Outside};
}

}  // namespace

std::vector<Block::Run> liquidCellsOf(const Keyframe& picture) {
  if (!picture.liquids.outOfGrid()) return {};
  std::unordered_set<Index> moving;
  for (std::size_t height = 1; height < picture.movingGrains.size(); ++height) {
    for (const MovingGrain& grain : picture.movingGrains[height])
      moving.insert(static_cast<Index>(height) * picture.pitch + grain.column);
  }
  return picture.liquids.asCells(picture.size, [&](Point cell) {
    const bool passing = moving.contains(cell.height.value * picture.pitch + cell.column.value);
    return passing ? Cell::Rock : restingIn(picture, cell).material;
  });
}

Grid cellsIn(const Keyframe& picture, const Rect& area) {
  Grid cells = Grid::withTracking(Grid({area.width(), area.height()}));
  const auto put = [&](Point cell, CellContents contents) {
    if (!area.contains(cell)) return;
    cells.put(cells.indexOf(cell.moved(1 - area.low.column.value, 1 - area.low.height.value)),
              contents);
  };
  for (Height height = area.low.height; height <= area.high.height; ++height) {
    for (Point cell{area.low.column, height}; cell.column <= area.high.column; ++cell.column)
      put(cell, restingIn(picture, cell));
    if (picture.movingGrains.empty()) continue;
    for (const MovingGrain& grain : picture.movingGrains[static_cast<std::size_t>(height.value)])
      put({Column(grain.column), height}, plain(grain.contents));
  }
  for (const Block::Run& run : liquidCellsOf(picture)) {
    for (int cell = 0; cell < run.length; ++cell) put(run.first.moved(cell, 0), run.contents);
  }
  return cells;
}

std::vector<Shape> shapesOfCatch(Block block, std::vector<Shape> fires) {
  std::unordered_set<int> reached;
  for (const Shape& fire : fires) {
    const Rect reach = std::get<Rect>(fire.area).grown(fire.blast);
    const auto heightOf = [](const Block::Run& run) { return run.first.height; };
    for (auto run = std::ranges::lower_bound(block.runs, reach.low.height, {}, heightOf);
         run != block.runs.end() && run->first.height <= reach.high.height; ++run) {
      if (run->piece != 0 &&
          !reach.clipped({run->first, run->first.moved(run->length - 1, 0)}).empty())
        reached.insert(run->piece);
    }
  }
  for (Block::Run& run : block.runs) run.piece = reached.contains(run.piece) ? 0 : run.piece;
  if (!block.runs.empty()) fires.insert(fires.begin(), Shape::of(std::move(block)));
  return fires;
}

std::vector<Shape> catchOf(const Stick& stick, const Keyframe& picture, const Tiles& engine) {
  const auto [stop, struck] = struckBy(stick, picture);
  if (!matters(stick, struck)) return {};
  const bool lights = burns(struck) && (stick.burning || isGrain(struck));
  const bool breaks = stick.blast == 0 && !lights;
  std::vector<Shape> shapes;
  const Point middle = isFixed(struck) ? stop.moved(stepTo(stick.side), 0) : stop;
  if (stick.blast > 0 && picture.size.bounds().contains(middle))
    shapes.push_back(Shape::blastAt(middle, stick.blast));
  if (stick.blast == 0 && lights) shapes.push_back(Shape::fireIn(Rect{stop, stop}));
  return shapesOfCatch(catchOf(picture, engine, breaks ? std::optional(stop) : std::nullopt),
                       std::move(shapes));
}

Block catchOf(const Keyframe& picture, const Tiles& engine, std::optional<Point> broken) {
  const int width = picture.size.width;
  const Index pitch = picture.pitch;
  const auto across = static_cast<std::size_t>((width + Grid::tileSide - 1) / Grid::tileSide);
  const std::vector<Flying> flying =
      flyingIn(picture, pitch, broken ? broken->height.value * pitch + broken->column.value : 0);
  auto nextFlying = flying.begin();
  const std::vector<Block::Run> wet = liquidCellsOf(picture);
  auto nextWet = wet.begin();

  // What overrules the resting cells of a row, and the tiles that have any of it.
  std::vector<std::optional<std::pair<CellContents, int>>> marks(static_cast<std::size_t>(width) +
                                                                 1);
  std::vector<bool> marked(across);
  Block block;
  for (int height = 1; height <= picture.size.height; ++height) {
    const std::size_t firstTile = static_cast<std::size_t>((height - 1) / Grid::tileSide) * across;
    const auto tileOf = [](int column) {
      return static_cast<std::size_t>(column - 1) / Grid::tileSide;
    };
    const auto resting = [&](int column) {
      return contentsOf(picture.resting[firstTile + tileOf(column)].get(), pointAt(column, height));
    };
    const auto mark = [&](int column, CellContents contents, int piece) {
      marks[static_cast<std::size_t>(column)] = {contents, piece};
      marked[tileOf(column)] = true;
    };
    for (; nextWet != wet.end() && nextWet->first.height.value == height; ++nextWet) {
      for (int cell = 0; cell < nextWet->length; ++cell)
        mark(nextWet->first.column.value + cell, nextWet->contents, 0);
    }
    if (!picture.movingGrains.empty()) {
      for (const MovingGrain& grain : picture.movingGrains[static_cast<std::size_t>(height)])
        mark(grain.column, plain(grain.contents), 0);
    }
    for (; nextFlying != flying.end() && nextFlying->span.begin / pitch == height; ++nextFlying) {
      const Span columns = nextFlying->span.shifted(-height * pitch);
      for (int column = columns.begin; column < columns.end; ++column)
        mark(column, resting(column), nextFlying->piece);
    }
    if (broken && broken->height.value == height) mark(broken->column.value, {}, 0);

    for (std::size_t tile = 0; tile < across; ++tile) {
      const std::shared_ptr<const Tile>& meant = engine[firstTile + tile];
      if (!marked[tile] && picture.resting[firstTile + tile] == meant) continue;
      marked[tile] = false;
      const int first = static_cast<int>(tile) * Grid::tileSide + 1;
      for (int column = first; column < std::min(first + Grid::tileSide, width + 1); ++column) {
        const auto [contents, piece] = std::exchange(marks[static_cast<std::size_t>(column)], {})
                                           .value_or(std::pair(resting(column), 0));
        const Point cell = pointAt(column, height);
        if (piece != 0 || contents != contentsOf(meant.get(), cell))
          block.append(cell, contents, piece);
      }
    }
  }
  return block;
}

}  // namespace scree
