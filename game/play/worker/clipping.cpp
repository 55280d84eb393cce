#include "game/play/worker/clipping.hpp"

#include "engine/formats/material_file.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/world/census.hpp"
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

Import importOf(const Grid& cells, const MaterialTable& into) {
  return imported(into, cells.materials(), detail::materialsIn(cells));
}

Grid renumbered(const Grid& cells, const Import& taken) {
  Grid result(cells.size(), *taken.table);
  for (Index at = cells.everything().begin; at < cells.everything().end; ++at) {
    if (cells[at] != Cell::Empty && cells[at] != Cell::Outside)
      result.put(at, {taken.numberOf(cells[at]), {}, cells.dye(at)});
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
  const Grid alone = withOnlyItsMaterials(cells);
  const Cells shape{alone.bounds(), Shared(blockOf(alone, pointAt(1, 1), {}, alone.size()))};
  const std::string move = formatMove(Paint{{shape}}, alone.size(), alone.materials());
  return isBuiltIn(alone.materials()) ? move : move + '\n' + formatMaterialFile(alone.materials());
}

std::optional<Grid> clippingIn(std::string_view text) {
  std::string_view words = text;
  if (takeWord(words) != "cells" || takeWord(words) != "1" || takeWord(words) != "1")
    return std::nullopt;
  const Count width = wholeNumber(takeWord(words)).value_or(0);
  const Size size = checkedSize(width, wholeNumber(takeWord(words)).value_or(0));
  if (size.cells() > mostClippedCells) throw InputError("these are more cells than can be pasted");
  const std::size_t rows = std::min(text.find("format ="), text.size());
  Grid cells(size, rows < text.size() ? *parseMaterialFile(text.substr(rows), "its materials")
                                      : builtInMaterials());
  const Move move = parseMove(text.substr(0, rows), size, cells.materials());
  for (const Block::Run& run : std::get<Cells>(detail::shapesOf(&move)->front()).block->runs) {
    cells.fill(spanOf(run, cells), run.contents.material);
    cells.dyeSpan(spanOf(run, cells), run.contents.dye);
  }
  return cells;
}

}  // namespace scree
