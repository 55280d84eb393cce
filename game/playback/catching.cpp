#include "game/playback/catching.hpp"

#include <algorithm>
#include <unordered_set>

namespace scree {
namespace {

struct Flying {
  Span span;
  int piece = 0;
};

/// Sorted.
std::vector<Flying> flyingIn(const Still& picture, Index pitch, Index broken) {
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

/// As a block keeps it.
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

}  // namespace

std::vector<Block::Run> liquidCellsOf(const Still& picture) {
  if (!picture.waters.lifted()) return {};
  const int tilesAcross = (picture.size.width + Grid::tileSide - 1) / Grid::tileSide;
  std::unordered_set<Index> moving;
  for (std::size_t height = 1; height < picture.movers.size(); ++height) {
    for (const Mover& mover : picture.movers[height])
      moving.insert(static_cast<Index>(height) * picture.pitch + mover.column);
  }
  return picture.waters.asCells(picture.size, [&](Point cell) {
    const int tile = (cell.height.value - 1) / Grid::tileSide * tilesAcross +
                     (cell.column.value - 1) / Grid::tileSide;
    return contentsOf(picture.resting[static_cast<std::size_t>(tile)].get(), cell).material !=
               Cell::Empty ||
           moving.contains(cell.height.value * picture.pitch + cell.column.value);
  });
}

std::optional<Point> brokenBy(const Stick& stick, const Still& picture) {
  const int width = picture.size.width;
  const int tilesAcross = (width + Grid::tileSide - 1) / Grid::tileSide;
  const auto fromItsSide = [&](int column) {
    return stick.side == Side::Left ? column : width + 1 - column;
  };
  int range = width;
  if (!picture.movers.empty()) {
    for (const Mover& mover : picture.movers[static_cast<std::size_t>(stick.height.value)])
      range = std::min(range, fromItsSide(mover.column));
  }
  for (int flown = 1; flown <= range; ++flown) {
    const Point cell{Column(fromItsSide(flown)), stick.height};
    const int tile = (cell.height.value - 1) / Grid::tileSide * tilesAcross +
                     (cell.column.value - 1) / Grid::tileSide;
    const Cell met =
        contentsOf(picture.resting[static_cast<std::size_t>(tile)].get(), cell).material;
    if (!isOpen(met)) return isRigid(met) ? std::optional(cell) : std::nullopt;
  }
  return std::nullopt;
}

Block catchOf(const Still& picture, const Tiles& engine, std::optional<Point> broken) {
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
    if (!picture.movers.empty()) {
      for (const Mover& mover : picture.movers[static_cast<std::size_t>(height)])
        mark(mover.column, plain(mover.contents), 0);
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
