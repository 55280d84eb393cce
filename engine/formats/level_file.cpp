#include "engine/formats/level_file.hpp"

#include <fmt/format.h>

#include "engine/formats/colour_text.hpp"
#include "engine/formats/grid_text.hpp"
#include "engine/formats/material_toml.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/formats/puzzle_toml.hpp"
#include "engine/formats/toml_scan.hpp"
#include "engine/world/census.hpp"
#include "engine/world/match.hpp"

namespace scree {
namespace {

/// `text` with nothing but the line ends of `rows` and `colours`, so that the lines after them keep
/// their numbers.
std::string withoutBulk(std::string_view text, const std::optional<Passage>& rows,
                        const std::optional<Passage>& colours) {
  std::vector<Passage> bulk;
  if (rows) bulk.push_back(*rows);
  if (colours) bulk.push_back(*colours);
  std::ranges::sort(bulk, {}, [](const Passage& part) { return part.text.data(); });
  std::string rest;
  for (const Passage& part : bulk) {
    const bool isTheGrid = rows && part.text.data() == rows->text.data();
    std::size_t lineEnds = 0;
    for (std::size_t at = 0; (at = part.text.find('\n', at)) != std::string_view::npos; ++at) {
      // Even bare line ends are slow to parse, so check now whether the grid has too many rows.
      if (++lineEnds == 8 * maxSide && isTheGrid) measureGrid(part);
    }
    const auto start = static_cast<std::size_t>(part.text.data() - text.data());
    rest.append(text.substr(0, start)).append(lineEnds, '\n');
    text.remove_prefix(start + part.text.size());
  }
  return rest.append(text);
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

constexpr std::array<std::string_view, 2> namesOfPieces{"tumble", "fall"};

/// The table that the level starts with.
std::shared_ptr<const MaterialTable> readRules(const TomlTable& level) {
  const auto format = static_cast<int>(level.integer("format", 1, levelFormat).value_or(1));
  for (const std::string_view key : {"rules", "pieces", "reactions", "materials"}) {
    if (format < 3 && level.has(key)) level.fail(key, quoted(key) + " needs 'format = 3'");
  }
  const auto rules = static_cast<int>(level.integer("rules", 2, format).value_or(format));
  if (rules < 3 && level.has("pieces"))
    level.fail("pieces", "under 'rules = 2' pieces always fall, so leave out 'pieces'");
  const auto pieces = static_cast<Pieces>(level.choice("pieces", namesOfPieces).value_or(0));
  return readMaterials(level)->under(rules, pieces).shared();
}

Position readPosition(const TomlTable& save, std::string_view key, const std::vector<Move>& moves) {
  const std::optional<std::vector<Count>> numbers = save.integers(key, 2, "[MOVES, PART]");
  if (!numbers) save.fail(key, fmt::format("[save] needs '{}'", key));
  const Position position{numbers->front(), numbers->back()};
  const bool inAMove = position.move >= 0 && position.move < std::ssize(moves);
  const Move* const move = inAMove ? &moves[static_cast<std::size_t>(position.move)] : nullptr;
  // An edit can have all its shapes painted and still be waiting to settle.
  const Count lastPart =
      move == nullptr ? 0 : partsOf(*move) - (detail::shapesOf(move) != nullptr ? 0 : 1);
  if (position.move < -1 || position.move > std::ssize(moves) || position.part < 0 ||
      position.part > lastPart) {
    save.fail(key, fmt::format("'{}' is not a place in the level's {}", key,
                               counted(std::ssize(moves), "move")));
  }
  return position;
}

Bookmark readBookmark(const TomlTable& save, const std::vector<Move>& moves, Size size,
                      const MaterialTable& materials) {
  save.allowOnly({"opening", "position", "reached", "paused", "editing", "moment", "airborne"});
  const Position position = readPosition(save, "position", moves);
  const SavedView view{save.flag("paused").value_or(false), save.flag("editing").value_or(false),
                       save.integer("moment", 0, SavedView::wholeSettling).value_or(0),
                       save.integer("airborne", 0, maxCount).value_or(0)};
  if (view.moment > 0 && (position.move < 0 || position.part > 0))
    save.fail("moment", "a 'moment' needs a 'position' just after a move, as in [3, 0]");
  return {parseMoves(save.text("opening").value_or(Passage{}), size, materials), position,
          save.has("reached") ? std::max(position, readPosition(save, "reached", moves)) : position,
          view};
}

void printView(const SavedView& view, const detail::TextSink& write) {
  if (view.paused) write("paused = true\n");
  if (view.editing) write("editing = true\n");
  if (view.moment > 0) write(fmt::format("moment = {}\n", view.moment));
  if (view.airborne > 0) write(fmt::format("airborne = {}\n", view.airborne));
}

/// The oldest format that can hold the moves.
int formatFor(std::span<const Move> moves, const MaterialTable& materials) {
  const auto ofMaterial = [&](const auto& made) {
    if (!made.dyes.empty()) return 3;
    return std::max(materials[made.material].format, made.dye != Dye::None ? 2 : 1);
  };
  const auto ofTaps = [&](const TapRun& run) {
    int format = 2;
    for (const Tap& tap : *run.taps) format = std::max(format, ofMaterial(tap));
    return format;
  };
  const auto ofPaint = [&](const Paint& paint) {
    int format = 1;
    for (const AnyShape& any : paint.shapes) {
      const auto* const shape = std::get_if<Shape>(&any);
      format = std::max(format, shape != nullptr && !shape->behind ? 1 : 2);
      if (shape != nullptr) format = std::max(format, ofMaterial(*shape));
      if (const auto* const stroke = std::get_if<Stroke>(areaOf(any)); stroke && stroke->thin)
        return 3;
      const auto* const cells = std::get_if<Cells>(&any);
      const auto isNew = [&](const Block::Run& run) {
        return materials[run.contents.material].format >= 3;
      };
      if (cells && (cells->block->upsets() || std::ranges::any_of(cells->block->runs, isNew)))
        return 3;
    }
    return format;
  };
  const auto ofStick = [](const Stick& stick) { return stick.plain() ? 1 : stick.heavy() ? 3 : 2; };
  const auto ofCatch = [&](const Catch& caught) {
    const auto* const stick = std::get_if<Stick>(&caught.handiwork->act);
    const auto* const shape = std::get_if<Shape>(&caught.handiwork->act);
    return std::max({caught.handiwork->from ? 3 : 2, stick != nullptr ? ofStick(*stick) : 1,
                     shape != nullptr ? ofMaterial(*shape) : 1, ofPaint(caught)});
  };
  int format = 1;
  for (const Move& move : moves) {
    format = std::max(format,
                      detail::match(
                          move, ofStick, [&](const Pour& pour) { return ofMaterial(pour); }, ofTaps,
                          [](const NewRules& rules) { return rules.format; }, ofPaint, ofCatch));
  }
  return format;
}

/// Refuses what format 3 brought, in a file that says it is older.
void checkFormat(const TomlTable& file, const Level& level, Size size,
                 const MaterialTable& materials) {
  if (file.integer("format", 1, levelFormat) >= 3) return;
  const auto check = [&](const TomlTable& table, std::string_view key,
                         std::span<const Move> moves) {
    for (const Move& move : moves) {
      // `rules 3` names the format itself.
      if (formatFor({&move, 1}, materials) >= 3 && move != Move(NewRules{}))
        table.fail(key, scree::quoted(formatMove(move, size, materials)) + " needs 'format = 3'");
    }
  };
  const auto refuse = [](const TomlTable& table, std::string_view key) {
    if (table.has(key)) table.fail(key, quoted(key) + " needs 'format = 3'");
  };
  const auto refuseIfNew = [&](const TomlTable& table, std::string_view key) {
    const std::string name = lowerCase(trimmed(table.text(key).value_or(Passage{}).text));
    if (const Material* const row = materials.named(name); row != nullptr && row->format >= 3)
      table.fail(key, scree::quoted(name) + " needs 'format = 3'");
  };
  if (const std::optional<TomlTable> budget = file.table("budget")) {
    refuseIfNew(*budget, "material");
    refuse(*budget, "heavies");
    refuse(*budget, "ink");
  }
  for (const TomlTable& goal : file.tables("goals")) {
    refuse(goal, "colour");
    refuseIfNew(goal, "kind");
  }
  check(file, "moves", level.moves);
  if (level.puzzle) check(file, "solution", level.puzzle->solution);
  if (level.bookmark) check(file, "save", level.bookmark->opening);
}

/// For a grid that has a letter of format 3, in a file that says it is older.
[[noreturn]] void refuseNewLetters(const Passage& rows, const MaterialTable& materials) {
  std::string letters;
  for (const Material& row : materials.rows()) {
    if (row.format >= 3) letters += {row.letter, detail::otherCaseOf(row.letter)};
  }
  const std::string_view rest = rows.text.substr(rows.text.find_first_of(letters));
  rows.fail(rest, "unknown character " + quotedCharacter(rest) +
                      " in the grid; its material needs 'format = 3'");
}

void printMoves(std::string_view key, std::span<const Move> moves, Size size,
                const MaterialTable& materials, const detail::TextSink& write) {
  if (moves.empty()) return;
  write(fmt::format("{} = '''\n", key));
  constexpr std::size_t inAPiece = 4096;
  for (std::size_t done = 0; done < moves.size(); done += inAPiece)
    write(
        formatMoves(moves.subspan(done, std::min(inAPiece, moves.size() - done)), size, materials));
  write("'''\n");
}

}  // namespace

Level parseLevel(std::string_view text, std::string_view file) {
  // The TOML parser needs seconds for a large grid, so the rows are read where they lie.
  std::optional<Passage> rows = findVerbatimString({text, file}, "grid");
  std::optional<Passage> colours = findVerbatimString({text, file}, "colours");
  const toml::table root =
      parseToml(rows || colours ? withoutBulk(text, rows, colours) : text, file, levelFormat);
  const TomlTable table(root, file);
  table.allowOnly({"format", "rules", "pieces", "title", "description", "grid", "colours", "width",
                   "height", "reactions", "materials", "moves", "solution", "budget", "goals",
                   "save"});
  if (!rows || !table.has("grid")) rows = table.text("grid");
  if (!colours || !table.has("colours")) colours = table.text("colours");
  if (rows && (table.has("width") || table.has("height"))) {
    table.fail(table.has("width") ? "width" : "height",
               "give either 'grid', or 'width' and 'height', but not both");
  }
  const std::shared_ptr<const MaterialTable> rules = readRules(table);
  const MaterialTable& materials = *rules;
  const Size size = rows ? measureGrid(*rows, materials) : readSize(table);

  Level level;
  level.title = table.text("title").value_or(Passage{}).text;
  level.description = table.text("description").value_or(Passage{}).text;
  level.moves = parseMoves(table.text("moves").value_or(Passage{}), size, materials);
  level.puzzle = readPuzzle(table, size, materials);
  if (const std::optional<TomlTable> save = table.table("save"))
    level.bookmark = readBookmark(*save, level.moves, size, materials);
  checkFormat(table, level, size, materials);
  level.grid = rows ? parseGrid(*rows, materials) : Grid(size, materials);
  if (rows && table.integer("format", 1, levelFormat) < 3 && detail::formatOf(level.grid) >= 3)
    refuseNewLetters(*rows, materials);
  if (colours) detail::readColours(*colours, level.grid);
  return level;
}

std::string formatLevel(const Level& level) {
  std::string text;
  detail::printLevel(level, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string formatBuiltInMaterials() {
  const MaterialTable& table = builtInMaterials();
  return formatReactions(table.reactions(), table) +
         formatMaterials(std::span(table.rows()).subspan(1), table);
}

void detail::printLevel(const Level& level, const TextSink& write) {
  printHeading(level, formatOf(level.grid), write);
  printWorld(level.grid, write);
  printPlay(level, level.grid.size(), write);
}

int detail::formatOf(const Grid& grid) {
  int format = hasDyes(grid) ? 2 : 1;
  Effort effort;
  const MaterialSet present = laterMaterialsIn(grid, effort);
  for (const Material& material : grid.materials().rows()) {
    if (present[static_cast<std::size_t>(material.cell)])
      format = std::max(format, material.format);
  }
  return format;
}

void detail::printHeading(const Level& level, int formatOfGrid, const TextSink& write) {
  const MaterialTable& materials = level.materials();
  const std::optional<OwnMaterials>& own = materials.own();
  if (!own) throw InputError("a file can hold only a table that adds to the built-in one");
  int format = std::max(
      {formatOfGrid, formatFor(level.moves, materials), formatFor(level.opening(), materials)});
  if (level.bookmark && level.bookmark->view != SavedView{}) format = std::max(format, 2);
  if (level.puzzle) {
    const Budget& budget = level.puzzle->budget;
    if (level.bookmark && !level.hasGoals()) format = std::max(format, 2);
    if (budget.sticks != maxActions || budget.torches > 0 || budget.bombs > 0)
      format = std::max(format, 2);
    if (budget.heavies > 0 || budget.ink > 0) format = std::max(format, 3);
    format = std::max(
        {format, formatFor(level.puzzle->solution, materials), materials[budget.material].format});
    for (const Goal& goal : level.puzzle->goals)
      format = std::max(format, goal.colour != Dye::None ? 3 : materials[wantedBy(goal)].format);
  }
  if (materials.format() >= 3 || !own->empty()) format = newestRules;
  write(fmt::format("format = {}\n", format));
  if (format > materials.format()) {
    write(fmt::format("rules = {}\n", materials.format()));
  } else if (format >= 3 && materials.pieces() == Pieces::Fall) {
    write("pieces = \"fall\"\n");
  }
  if (!level.title.empty()) write("title = " + tomlString(level.title) + "\n");
  if (!level.description.empty()) write("description = " + tomlString(level.description) + "\n");
  write(formatReactions(own->reactions, materials));
}

void detail::printWorld(const Grid& grid, const TextSink& write) {
  if (grid.count(Cell::Empty) == grid.size().cells()) {
    write(fmt::format("width = {}\nheight = {}\n", grid.width(), grid.height()));
    return;
  }
  std::string legend;
  Effort effort;
  const MaterialSet present = laterMaterialsIn(grid, effort);
  for (const Material& material : grid.materials().rows()) {
    if (material.cell == cellOf(classOf(material.cell), 0) ||
        present[static_cast<std::size_t>(material.cell)])
      legend += fmt::format("{}{} {}", legend.empty() ? "" : "   ", material.letter, material.name);
  }
  write(fmt::format("# {}; top row first\ngrid = '''\n", legend));
  printGrid(grid, Alphabet::Level, write);
  write("'''\n");
  if (!hasDyes(grid)) return;
  write("colours = '''\n");
  printColours(grid, write);
  write("'''\n");
}

void detail::printPlay(const Level& level, Size size, const TextSink& write) {
  printMoves("moves", level.moves, size, level.materials(), write);
  if (level.puzzle && (level.hasGoals() || level.bookmark))
    write(formatPuzzle(*level.puzzle, size, level.materials()));
  if (const std::optional<Bookmark>& mark = level.bookmark) {
    write(fmt::format("\n[save]\nposition = [{}, {}]\nreached = [{}, {}]\n", mark->position.move,
                      mark->position.part, mark->reached.move, mark->reached.part));
    printView(mark->view, write);
    printMoves("opening", mark->opening, size, level.materials(), write);
  }
  if (const std::optional<OwnMaterials>& own = level.materials().own())
    write(formatMaterials(own->rows, level.materials()));
}

}  // namespace scree
