#include "game/play/worker/clipping.hpp"

#include "engine/formats/move_text.hpp"
#include "game/view/looks.hpp"

namespace scree {

Grid withLastingDyes(Grid cells) {
  const Looks& looks = looksOf(cells.materials());
  for (Index at = cells.everything().begin; at < cells.everything().end; ++at) {
    if (isGrain(cells[at])) cells.put(at, {cells[at], {}, looks.lastingDyeOf(cells.contents(at))});
  }
  return cells;
}

Grid turned(const Grid& cells, Turn turn) {
  Grid result(turn == Turn::Mirror ? cells.size() : Size{cells.height(), cells.width()},
              cells.materials());
  if (cells.tracked()) result = Grid::withTracking(std::move(result));
  for (int y = 1; y <= cells.height(); ++y) {
    for (int x = 1; x <= cells.width(); ++x) {
      const int back = cells.width() + 1 - x;
      result.put(result.indexOf(turn == Turn::Mirror ? pointAt(back, y) : pointAt(y, back)),
                 cells.contents(cells.indexOf(pointAt(x, y))));
    }
  }
  return result;
}

Grid inMaterials(const Grid& cells, const MaterialTable& materials) {
  std::array<Cell, 256> namesakes{};
  for (const Material& row : cells.materials().rows()) {
    const Material* const namesake = materials.named(row.name);
    if (namesake != nullptr) namesakes.at(static_cast<std::size_t>(row.cell)) = namesake->cell;
  }
  Grid result(cells.size(), materials);
  for (Index at = cells.everything().begin; at < cells.everything().end; ++at) {
    const Cell cell = namesakes.at(static_cast<std::size_t>(cells[at]));
    if (cell != Cell::Empty) result.put(at, {cell, {}, isSolid(cell) ? cells.dye(at) : Dye::None});
  }
  return result;
}

Block blockOf(const Grid& cells, Point corner, const std::optional<Rect>& cleared, Size world) {
  const Rect placed{corner, corner.moved(cells.width() - 1, cells.height() - 1)};
  const Rect first = cleared && cleared->low.column < placed.low.column ? *cleared : placed;
  const Rect second = first == placed ? cleared.value_or(placed) : placed;
  const Rect rows = first.joined(second).clipped(world.bounds());
  Block block;
  for (Height height = rows.low.height; height <= rows.high.height; ++height) {
    Point at{Column(1), height};
    for (const Rect& part : {first, second}) {
      if (height < part.low.height || height > part.high.height) continue;
      for (at.column = std::max(at.column, part.low.column);
           at.column <= std::min(part.high.column, Column(world.width)); ++at.column) {
        const Point within = at.moved(1 - corner.column.value, 1 - corner.height.value);
        const CellContents contents =
            placed.contains(at) ? cells.contents(cells.indexOf(within)) : CellContents{};
        if (contents.material != Cell::Empty || (cleared && cleared->contains(at)))
          block.append(at, contents);
      }
    }
  }
  return block;
}

std::string textOfClipping(const Grid& cells) {
  const Cells shape{cells.bounds(), Shared(blockOf(cells, pointAt(1, 1), {}, cells.size()))};
  return formatMove(Paint{{shape}}, cells.size(), cells.materials());
}

std::optional<Grid> clippingIn(std::string_view text, const MaterialTable& materials) {
  std::string_view words = text;
  if (takeWord(words) != "cells" || takeWord(words) != "1" || takeWord(words) != "1")
    return std::nullopt;
  const Count width = wholeNumber(takeWord(words)).value_or(0);
  const Size size = checkedSize(width, wholeNumber(takeWord(words)).value_or(0));
  if (size.cells() > mostClippedCells) throw InputError("these are more cells than can be pasted");
  Grid cells(size, materials);
  const Move move = parseMove(text, size, materials);
  for (const Block::Run& run : std::get<Cells>(detail::shapesOf(&move)->front()).block->runs) {
    cells.fill(spanOf(run, cells), run.contents.material);
    cells.dyeSpan(spanOf(run, cells), run.contents.dye);
  }
  return cells;
}

}  // namespace scree
