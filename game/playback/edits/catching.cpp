#include "game/playback/edits/catching.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/rules/parts.hpp"
#include "engine/weight/spans.hpp"
#include "game/playback/motion/spans.hpp"

namespace scree {
namespace {

struct Flying {
  Span span;
  int piece = 0;
};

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

/// Sorted. Those that have `speeds` are numbered first.
std::vector<Flying> flyingIn(const Keyframe& picture, const Region& reached,
                             std::span<const Span> bite, std::vector<Block::Speed>& speeds) {
  const auto pointOf = [&](Index at) { return pointAt(at % picture.pitch, at / picture.pitch); };
  std::vector<Flying> flying;
  int pieces = 0;
  const auto add = [&](const std::vector<Span>& part) {
    ++pieces;
    for (const Span span : part) flying.push_back({span, pieces});
  };
  for (const auto& [cells, speed] : picture.suspended) {
    const std::vector<Span> left = cellsWhere(weight::without(cells, bite), [&](Index at) {
      const Cell material = restingIn(picture, pointOf(at)).material;
      return (isRigid(material) || isGrain(material)) && reached.has(pointOf(at));
    });
    if (left.empty()) continue;
    add(left);
    speeds.push_back(speed);
  }
  for (const bool tumbling : {true, false}) {
    for (const Body& body : picture.bodies) {
      if (!body.flying() || (body.tumblingRate > 0) != tumbling) continue;
      for (const auto& part : connectedParts(weight::without(body.spans, bite), picture.pitch)) {
        if (!reached.has(pointOf(part.front().begin))) continue;
        add(part);
        if (tumbling)
          speeds.push_back({0, -static_cast<int>(std::lround(body.speed / body.tumblingRate))});
      }
    }
  }
  std::ranges::sort(flying, {}, [](const Flying& part) { return part.span.begin; });
  return flying;
}

}  // namespace

std::vector<Block::Run> liquidCellsOf(const Keyframe& picture, const Region& region) {
  if (!picture.liquids.outOfGrid()) return {};
  std::unordered_set<Index> moving;
  for (std::size_t height = 1; height < picture.movingGrains.size(); ++height) {
    for (const MovingGrain& grain : picture.movingGrains[height])
      moving.insert(static_cast<Index>(height) * picture.pitch + grain.column);
  }
  return picture.liquids.asCells(picture.size, region, [&](Point cell) {
    const bool passing = moving.contains(cell.height.value * picture.pitch + cell.column.value);
    return passing ? defaultGrain : restingIn(picture, cell).material;
  });
}

Grid cellsIn(const Keyframe& picture, const Rect& area) {
  Grid cells = Grid::withTracking(Grid({area.width(), area.height()}, *picture.materials));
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
  for (const Block::Run& run : liquidCellsOf(picture, Region::all(picture.size))) {
    for (int cell = 0; cell < run.length; ++cell) put(run.first.moved(cell, 0), run.contents);
  }
  return cells;
}

std::vector<AnyShape> shapesOfCatch(Block block, std::vector<AnyShape> fires) {
  std::unordered_set<int> reached;
  for (const AnyShape& shape : fires) {
    const auto* const blast = std::get_if<Blast>(&shape);
    const auto* const fire = std::get_if<Fire>(&shape);
    const Rect reach = blast != nullptr  ? Rect{blast->middle, blast->middle}.grown(blast->radius)
                       : fire != nullptr ? std::get<Rect>(fire->area)
                                         : block.bounds();
    const auto heightOf = [](const Block::Run& run) { return run.first.height; };
    for (auto run = std::ranges::lower_bound(block.runs, reach.low.height, {}, heightOf);
         run != block.runs.end() && run->first.height <= reach.high.height; ++run) {
      if (block.fallsStraight(*run) &&
          !reach.clipped({run->first, run->first.moved(run->length - 1, 0)}).empty())
        reached.insert(run->piece);
    }
  }
  for (Block::Run& run : block.runs) run.piece = reached.contains(run.piece) ? 0 : run.piece;
  if (!block.runs.empty()) fires.insert(fires.begin(), Cells::of(std::move(block)));
  return fires;
}

std::vector<AnyShape> catchOf(const Stick& stick, const Keyframe& picture, const Tiles& engine,
                              const Region& reached) {
  // The rows beside the stick's hold its bite, and say whether what it strikes is wet.
  const Rect band = Rect{{Column(1), stick.height}, {Column(picture.size.width), stick.height}}
                        .grown(1 + stick.biteSize() / 2)
                        .clipped(picture.size.bounds());
  const Grid rows = cellsIn(picture, band);
  const int below = band.low.height.value - 1;
  const Stick lowered{stick.side, stick.height - below, stick.kind};
  const auto [effect, inBand, radius] =
      rules::detail::impactIn(rows, lowered, stopOf(lowered, rows));
  const Point at = inBand.moved(0, below);
  switch (effect) {
    case detail::Impact::Effect::Breaks: {
      std::vector<Span> bite = detail::biteOf(lowered, inBand, rows);
      for (Span& span : bite) span = span.shifted(below * picture.pitch);
      return shapesOfCatch(
          catchOf(picture, engine, reached, {bite, bite, detail::blowOf(stick, at)}), {});
    }
    case detail::Impact::Effect::Lights:
      return shapesOfCatch(catchOf(picture, engine, reached), {Fire{Rect{at, at}}});
    case detail::Impact::Effect::Blasts:
      return shapesOfCatch(catchOf(picture, engine, reached), {Blast{at, radius}});
    case detail::Impact::Effect::None:
      break;
  }
  return {};
}

Block catchOf(const Keyframe& picture, const Tiles& engine, const Region& reached,
              const Damage& damage) {
  const std::vector<Span>& bite = damage.bite;
  Block block;
  if (damage.blow && picture.size.bounds().contains(damage.blow->at)) block.blow = damage.blow;
  auto nextStruck = damage.struck.begin();
  const int width = picture.size.width;
  const Index pitch = picture.pitch;
  const auto across = static_cast<std::size_t>((width + Grid::tileSide - 1) / Grid::tileSide);
  const std::vector<Flying> flying = flyingIn(picture, reached, bite, block.speeds);
  auto nextFlying = flying.begin();
  const std::vector<Block::Run> wet = liquidCellsOf(picture, reached);
  auto nextWet = wet.begin();
  auto nextBitten = bite.begin();

  // What overrules the resting cells of a row, and the tiles that have any of it.
  std::vector<std::optional<std::pair<CellContents, int>>> marks(static_cast<std::size_t>(width) +
                                                                 1);
  std::vector<bool> marked(across);
  for (int height = 1; height <= picture.size.height; ++height) {
    const std::size_t firstTile = static_cast<std::size_t>((height - 1) / Grid::tileSide) * across;
    const auto mark = [&](int column, CellContents contents, int piece) {
      marks[static_cast<std::size_t>(column)] = {contents, piece};
      marked[static_cast<std::size_t>(column - 1) / Grid::tileSide] = true;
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
        mark(column, restingIn(picture, pointAt(column, height)), nextFlying->piece);
    }
    for (; nextBitten != bite.end() && nextBitten->begin / pitch == height; ++nextBitten) {
      for (Index at = nextBitten->begin; at < nextBitten->end; ++at) mark(at % pitch, {}, 0);
    }
    for (; nextStruck != damage.struck.end() && nextStruck->begin / pitch == height; ++nextStruck) {
      for (Index at = nextStruck->begin; at < nextStruck->end; ++at)
        marked[static_cast<std::size_t>(at % pitch - 1) / Grid::tileSide] = true;
    }

    for (std::size_t tile = 0; tile < across; ++tile) {
      const Tile* const shown = picture.resting[firstTile + tile].get();
      const Tile* const meant = engine[firstTile + tile].get();
      if (!marked[tile] && shown == meant) continue;
      marked[tile] = false;
      const int first = static_cast<int>(tile) * Grid::tileSide + 1;
      for (int column = first; column < std::min(first + Grid::tileSide, width + 1); ++column) {
        const Point cell = pointAt(column, height);
        const auto [contents, piece] = std::exchange(marks[static_cast<std::size_t>(column)], {})
                                           .value_or(std::pair(contentsOf(shown, cell), 0));
        const bool struck = weight::contains(damage.struck, height * pitch + column);
        if ((piece != 0 || struck || contents != contentsOf(meant, cell)) && reached.has(cell))
          block.append(cell, contents, piece, struck);
      }
    }
  }
  return block;
}

}  // namespace scree
