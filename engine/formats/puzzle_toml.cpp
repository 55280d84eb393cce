#include "engine/formats/puzzle_toml.hpp"

#include <fmt/format.h>

#include <array>

#include "engine/formats/colour_text.hpp"
#include "engine/formats/move_text.hpp"

namespace scree {
namespace {

constexpr std::array<std::string_view, 5> sideNames{"both", "left", "right", "alternate", "none"};
constexpr std::array<std::string_view, pens.size()> penNames{"wall", "glass", "dig"};

std::string_view nameOf(const Goal& goal, const MaterialTable& materials) {
  if (goal.kind == GoalKind::Keep) return "keep";
  if (goal.kind == GoalKind::Clear) return "clear";
  return materials[wantedBy(goal)].name;
}

Point pointIn(const TomlTable& table, std::string_view key, Count column, Count height, Size size) {
  if (column < 1 || column > size.width || height < 1 || height > size.height) {
    table.fail(
        key, fmt::format("column {}, height {} is outside the world, which is {} wide and {} high",
                         column, height, size.width, size.height));
  }
  return pointAt(static_cast<int>(column), static_cast<int>(height));
}

std::vector<Rect> readRects(const TomlTable& table, std::string_view key, Size size) {
  std::vector<Rect> rects;
  for (const std::vector<Count>& corners : table.integerLists(key, 4, "[[C1, H1, C2, H2], ...]")) {
    rects.push_back(Rect::between(pointIn(table, key, corners[0], corners[1], size),
                                  pointIn(table, key, corners[2], corners[3], size)));
  }
  return rects;
}

Dye readColour(const TomlTable& table, Cell wanted) {
  const std::optional<Passage> colour = table.text("colour");
  if (!colour) return Dye::None;
  if (!isSolid(wanted)) table.fail("colour", "only a goal for a solid can ask for a colour");
  // In a string it cannot start a comment, so it is likely to be typed.
  const std::string_view digits = colour->text.substr(colour->text.starts_with('#') ? 1 : 0);
  return colour->at(digits, [&] { return detail::parseDye(digits); });
}

Goal readGoal(const TomlTable& table, Size size, const MaterialTable& materials) {
  table.allowOnly({"kind", "cells", "count", "colour"});
  const std::vector<Goal> kinds = detail::everyKindOfGoal(materials);
  std::vector<std::string_view> names(kinds.size());
  std::ranges::transform(kinds, names.begin(),
                         [&](const Goal& goal) { return nameOf(goal, materials); });
  const std::optional<std::size_t> kind = table.choice("kind", names);
  if (!kind) table.fail("kind", "a goal needs a 'kind'");
  Goal goal = kinds[*kind];
  goal.count = table.integer("count", 1, size.cells());
  goal.colour = readColour(table, wantedBy(goal));
  goal.cells = readRects(table, "cells", size);
  if (goal.cells.empty()) table.fail("cells", "a goal needs 'cells'");
  return goal;
}

Cell readPouredMaterial(const TomlTable& table, const MaterialTable& materials) {
  std::vector<std::string_view> names;
  for (const Material& material : materials.rows()) {
    if (canBePoured(material.cell)) names.push_back(material.name);
  }
  const std::optional<std::size_t> choice = table.choice("material", names);
  return choice ? materials.named(names[*choice])->cell : defaultGrain;
}

void readInk(const TomlTable& table, Size size, Budget& budget) {
  budget.ink = static_cast<int>(table.integer("ink", 1, maxInk).value_or(0));
  for (const std::string_view key : {"regions", "wall", "glass", "dig"}) {
    if (budget.ink == 0 && table.has(key))
      table.fail(key, quoted(key) + " needs 'ink', the number of cells that may be drawn");
  }
  for (const std::string_view key : {"pour", "torches", "bombs", "heavies"}) {
    if (budget.ink > 0 && table.integer(key, 0, maxCount).value_or(0) > 0)
      table.fail(key,
                 "a puzzle with 'ink' is played by drawing alone, so leave out " + quoted(key));
  }
  budget.regions = readRects(table, "regions", size);
  for (std::size_t pen = 0; pen < pens.size(); ++pen)
    budget.hasPen[pen] = table.flag(penNames[pen]).value_or(true);
  if (budget.hasPen == decltype(budget.hasPen){})
    table.fail("dig", "at least one of 'wall', 'glass' and 'dig' must be allowed");
}

/// Strokes may be written one to a line, but they are drawn together.
std::vector<Move> asOneDrawing(std::vector<Move> solution) {
  Paint drawing;
  for (const Move& move : solution) {
    const auto* const paint = std::get_if<Paint>(&move);
    if (paint == nullptr) return solution;
    drawing.shapes.insert(drawing.shapes.end(), paint->shapes.begin(), paint->shapes.end());
  }
  return solution.empty() ? solution : std::vector<Move>{drawing};
}

Budget readBudget(const TomlTable& table, Size size, const MaterialTable& materials) {
  table.allowOnly({"actions", "par", "sides", "pour", "spouts", "preview", "material", "sticks",
                   "torches", "bombs", "blast", "heavies", "bite", "ink", "regions", "wall",
                   "glass", "dig"});
  Budget budget;
  budget.actions = static_cast<int>(table.integer("actions", 1, maxActions).value_or(maxActions));
  readInk(table, size, budget);
  const bool drawn = budget.ink > 0;
  if (const std::optional<Count> par = table.integer("par", 1, drawn ? maxInk : maxActions)) {
    if (*par > (drawn ? budget.ink : budget.actions))
      table.fail("par",
                 fmt::format("'par' is more than the budget's '{}'", drawn ? "ink" : "actions"));
    budget.par = static_cast<int>(*par);
  }
  budget.sides = static_cast<Sides>(table.choice("sides", sideNames).value_or(0));
  budget.pour = table.integer("pour", 0, maxCount).value_or(0);
  for (const std::vector<Count>& spout : table.integerLists("spouts", 2, "[[C, H], ...]")) {
    budget.spouts.push_back(pointIn(table, "spouts", spout[0], spout[1], size));
  }
  if (budget.pour == 0 && !budget.spouts.empty())
    table.fail("spouts", "spouts need 'pour', the number of rocks in a pour");
  budget.preview = table.flag("preview").value_or(true);
  budget.material = readPouredMaterial(table, materials);
  if (budget.pour == 0 && table.has("material"))
    table.fail("material", "'material' needs 'pour', the number of grains or drops in a pour");
  const auto read = [&](std::string_view key, int& number, Count lowest, Count highest) {
    number = static_cast<int>(table.integer(key, lowest, highest).value_or(number));
  };
  read("sticks", budget.sticks, 0, maxActions);
  read("torches", budget.torches, 0, maxActions);
  read("bombs", budget.bombs, 0, maxActions);
  read("blast", budget.blast, 1, maxSide);
  if (budget.bombs == 0 && table.has("blast"))
    table.fail("blast", "'blast' needs 'bombs', the number of bombs that may be thrown");
  read("heavies", budget.heavies, 0, maxActions);
  read("bite", budget.bite, 1, maxBite);
  if (budget.heavies == 0 && table.has("bite"))
    table.fail("bite", "'bite' needs 'heavies', the number of heavy sticks that may be thrown");
  return budget;
}

std::string tomlOf(Point point) {
  return fmt::format("{}, {}", point.column.value, point.height.value);
}
std::string tomlOf(const Rect& rect) { return tomlOf(rect.low) + ", " + tomlOf(rect.high); }

template <class Item>
std::string listOf(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "[" : ", [") + tomlOf(item) + "]";
  return "[" + text + "]";
}

}  // namespace

std::optional<Puzzle> readPuzzle(const TomlTable& level, Size size,
                                 const MaterialTable& materials) {
  Puzzle puzzle;
  for (const TomlTable& goal : level.tables("goals"))
    puzzle.goals.push_back(readGoal(goal, size, materials));
  // A save keeps the budget of a draft that has yet to get its goals.
  if (puzzle.goals.empty() && !(level.has("save") && level.has("budget"))) {
    for (const std::string_view key : {"budget", "solution"}) {
      if (level.has(key))
        level.fail(key, fmt::format("a {} needs at least one [[goals]] section", key));
    }
    return std::nullopt;
  }
  if (const std::optional<TomlTable> budget = level.table("budget"))
    puzzle.budget = readBudget(*budget, size, materials);
  if (const std::optional<Passage> solution = level.text("solution"))
    puzzle.solution = parseMoves(*solution, size, materials);
  if (puzzle.budget.ink > 0) puzzle.solution = asOneDrawing(std::move(puzzle.solution));
  return puzzle;
}

std::string formatPuzzle(const Puzzle& puzzle, Size size, const MaterialTable& materials) {
  std::string text = movesKey("solution", puzzle.solution, size, materials);
  const Budget& budget = puzzle.budget;
  text += "\n[budget]\n";
  if (budget.ink > 0) text += fmt::format("ink = {}\n", budget.ink);
  if (budget.ink == 0 || budget.actions != maxActions)
    text += fmt::format("actions = {}\n", budget.actions);
  if (budget.par) text += fmt::format("par = {}\n", *budget.par);
  if (budget.ink > 0 && !budget.regions.empty())
    text += "regions = " + listOf(budget.regions) + "\n";
  for (std::size_t pen = 0; budget.ink > 0 && pen < pens.size(); ++pen) {
    if (!budget.hasPen[pen]) text += fmt::format("{} = false\n", penNames[pen]);
  }
  if (budget.sides != Sides::Both)
    text += fmt::format("sides = \"{}\"\n", sideNames.at(static_cast<std::size_t>(budget.sides)));
  if (budget.pour > 0) text += fmt::format("pour = {}\n", budget.pour);
  if (budget.pour > 0 && !budget.spouts.empty()) text += "spouts = " + listOf(budget.spouts) + "\n";
  if (budget.pour > 0 && budget.material != defaultGrain)
    text += fmt::format("material = \"{}\"\n", materials[budget.material].name);
  if (budget.sticks != maxActions) text += fmt::format("sticks = {}\n", budget.sticks);
  if (budget.torches > 0) text += fmt::format("torches = {}\n", budget.torches);
  if (budget.bombs > 0) text += fmt::format("bombs = {}\nblast = {}\n", budget.bombs, budget.blast);
  if (budget.heavies > 0)
    text += fmt::format("heavies = {}\nbite = {}\n", budget.heavies, budget.bite);
  if (!budget.preview) text += "preview = false\n";
  for (const Goal& goal : puzzle.goals) {
    text += fmt::format("\n[[goals]]\nkind = \"{}\"\ncells = {}\n", nameOf(goal, materials),
                        listOf(goal.cells));
    if (goal.count) text += fmt::format("count = {}\n", *goal.count);
    if (goal.colour != Dye::None) text += "colour = \"" + detail::formatDye(goal.colour) + "\"\n";
  }
  return text;
}

}  // namespace scree
