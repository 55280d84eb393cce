#include "engine/formats/level_file.hpp"

#include <fmt/format.h>

#include "engine/formats/grid_text.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/formats/puzzle_toml.hpp"
#include "engine/formats/toml_scan.hpp"

namespace scree {
namespace {

/// `text` with nothing but the line ends of `rows`, so that the lines after them keep their
/// numbers.
std::string withoutRows(std::string_view text, const Passage& rows) {
  std::size_t lineEnds = 0;
  for (std::size_t at = 0; (at = rows.text.find('\n', at)) != std::string_view::npos; ++at) {
    // Even bare line ends are slow to parse, and this many are most likely too many rows.
    if (++lineEnds == 8 * maxSide) measureGrid(rows);
  }
  return std::string(text.begin(), rows.text.begin())
      .append(lineEnds, '\n')
      .append(rows.text.end(), text.end());
}

Size readSize(const TomlTable& level) {
  const std::optional<Count> width = level.integer("width", 1, maxSide);
  const std::optional<Count> height = level.integer("height", 1, maxSide);
  if (!width || !height) {
    level.fail(width ? "width" : "height",
               "a level needs either 'grid', or both 'width' and 'height'");
  }
  try {
    return checkedSize(*width, *height);
  } catch (const InputError& error) {
    level.fail("height", error.what());
  }
}

Position readPosition(const TomlTable& save, std::string_view key, const std::vector<Move>& moves) {
  const std::optional<std::vector<Count>> numbers = save.integers(key, 2, "[MOVES, PART]");
  if (!numbers) save.fail(key, fmt::format("[save] needs '{}'", key));
  const Position position{numbers->front(), numbers->back()};
  const bool inAMove = position.move >= 0 && position.move < std::ssize(moves);
  const Move* const move = inAMove ? &moves[static_cast<std::size_t>(position.move)] : nullptr;
  // An edit can have all its shapes painted and still be waiting to settle.
  const Count lastPart =
      move == nullptr ? 0 : partsOf(*move) - (std::holds_alternative<Paint>(*move) ? 0 : 1);
  if (position.move < -1 || position.move > std::ssize(moves) || position.part < 0 ||
      position.part > lastPart) {
    save.fail(key, fmt::format("'{}' is not a place in the level's {}", key,
                               counted(std::ssize(moves), "move")));
  }
  return position;
}

Bookmark readBookmark(const TomlTable& save, const std::vector<Move>& moves, Size size) {
  save.allowOnly({"opening", "position", "reached"});
  const Position position = readPosition(save, "position", moves);
  return {
      parseMoves(save.text("opening").value_or(Passage{}), size), position,
      save.has("reached") ? std::max(position, readPosition(save, "reached", moves)) : position};
}

}  // namespace

Level parseLevel(std::string_view text, std::string_view file) {
  // The TOML parser needs seconds for a large grid, so the rows are read where they lie.
  std::optional<Passage> rows = findVerbatimString({text, file}, "grid");
  const toml::table root = parseToml(rows ? withoutRows(text, *rows) : text, file, levelFormat);
  const TomlTable table(root, file);
  table.allowOnly({"format", "title", "description", "grid", "width", "height", "moves", "solution",
                   "budget", "goals", "save"});
  if (!rows || !table.has("grid")) rows = table.text("grid");
  if (rows && (table.has("width") || table.has("height"))) {
    table.fail(table.has("width") ? "width" : "height",
               "give either 'grid', or 'width' and 'height', but not both");
  }
  const Size size = rows ? measureGrid(*rows) : readSize(table);

  Level level;
  level.title = table.text("title").value_or(Passage{}).text;
  level.description = table.text("description").value_or(Passage{}).text;
  level.moves = parseMoves(table.text("moves").value_or(Passage{}), size);
  level.puzzle = readPuzzle(table, size);
  if (const std::optional<TomlTable> save = table.table("save"))
    level.bookmark = readBookmark(*save, level.moves, size);
  level.grid = rows ? parseGrid(*rows) : Grid(size);
  return level;
}

std::string formatLevel(const Level& level) {
  const Size size = level.grid.size();
  std::string text = fmt::format("format = {}\n", levelFormat);
  if (!level.title.empty()) text += "title = " + tomlString(level.title) + "\n";
  if (!level.description.empty()) text += "description = " + tomlString(level.description) + "\n";
  if (level.grid.count(Cell::Empty) == size.cells()) {
    text += fmt::format("width = {}\nheight = {}\n", size.width, size.height);
  } else {
    text += "# . empty   # wall   * mineral   o rock; top row first\ngrid = '''\n";
    printGrid(level.grid, Alphabet::Level, [&](std::string_view rows) { text += rows; });
    text += "'''\n";
  }
  text += movesKey("moves", level.moves, size);
  if (level.puzzle && !level.puzzle->goals.empty()) text += formatPuzzle(*level.puzzle, size);
  if (const std::optional<Bookmark>& mark = level.bookmark) {
    text += fmt::format("\n[save]\nposition = [{}, {}]\nreached = [{}, {}]\n", mark->position.move,
                        mark->position.part, mark->reached.move, mark->reached.part);
    text += movesKey("opening", mark->opening, size);
  }
  return text;
}

}  // namespace scree
