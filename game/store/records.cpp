#include "game/store/records.hpp"

#include <fmt/core.h>

#include "engine/formats/material_toml.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/formats/toml_table.hpp"
#include "engine/world/random.hpp"
#include "game/store/stored_file.hpp"

namespace scree {
namespace {

constexpr int progressFormat = 1;
constexpr const char* fileName = "progress.toml";

using Table = std::map<std::string, Records::Best>;

void keep(Table& table, const std::string& key, const Records::Best& best) {
  Records::Best& known = table.try_emplace(key, best).first->second;
  if (best.actions < known.actions) known = best;
}

StoredFile::Parser mergingInto(Table& into) {
  return [&into](std::string_view text, const std::string& name) {
    const toml::table root = parseToml(text, name, progressFormat);
    const TomlTable table(root, name);
    table.allowOnly({"format", "solved"});
    for (const TomlTable& solved : table.tables("solved")) {
      solved.allowOnly({"key", "title", "actions", "solution"});
      const auto textOf = [&](std::string_view key) {
        return std::string(solved.text(key).value_or(Passage{}).text);
      };
      const std::optional<Count> actions = solved.integer("actions", 0, maxInk);
      if (!actions || !solved.has("key"))
        solved.fail("key", "a solved puzzle needs 'key' and 'actions'");
      keep(into, textOf("key"), {textOf("title"), *actions, textOf("solution")});
    }
  };
}

std::string textOfProgress(const Table& table) {
  std::string text = fmt::format("format = {}\n", progressFormat);
  for (const auto& [key, best] : table) {
    text += fmt::format("\n[[solved]]\nkey = {}\ntitle = {}\nactions = {}\nsolution = {}\n",
                        tomlString(key), tomlString(best.title), best.actions,
                        tomlString(best.solution));
  }
  return text;
}

}  // namespace

std::string puzzleKey(const Level& level) {
  std::uint64_t hash = level.grid.hash();
  const auto add = [&](auto... numbers) {
    ((hash = scramble(hash ^ static_cast<std::uint64_t>(numbers))), ...);
  };
  const auto addPoint = [&](Point point) { add(point.column.value, point.height.value); };
  const auto addRect = [&](const Rect& rect) {
    addPoint(rect.low);
    addPoint(rect.high);
  };
  for (const char letter : formatMoves(level.opening(), level.grid.size(), level.materials()))
    add(letter);
  if (const std::optional<OwnMaterials>& own = level.materials().own()) {
    for (const char letter : formatReactions(own->reactions, level.materials()) +
                                 formatMaterials(own->rows, level.materials()))
      add(letter);
  }
  const Puzzle puzzle = level.puzzle.value_or(Puzzle{});
  for (const Goal& goal : puzzle.goals) {
    add(goal.kind, goal.count.value_or(0));
    if (goal.material) add(*goal.material);
    if (goal.colour != Dye::None) add(goal.colour);
    std::ranges::for_each(goal.cells, addRect);
  }
  add(puzzle.budget.sides, puzzle.budget.pour);
  const Budget& budget = puzzle.budget;
  // Fields that format 1 lacks count only when they are used, so that old keys stay the same.
  if (budget.material != defaultGrain || budget.sticks != maxActions ||
      budget.torches + budget.bombs > 0)
    add(budget.material, budget.sticks, budget.torches, budget.bombs, budget.blast);
  if (budget.heavies > 0) add(budget.heavies, budget.bite);
  if (budget.ink > 0) add(budget.hasPen[0], budget.hasPen[1], budget.hasPen[2]);
  std::ranges::for_each(budget.regions, addRect);
  std::ranges::for_each(puzzle.budget.spouts, addPoint);
  return fmt::format("{:016x}", hash);
}

Count mostForStars(const Budget& budget, int stars) {
  if (budget.ink == 0) return budget.par.value_or(budget.actions) + (stars == 3 ? 0 : 1);
  const Count least = budget.par.value_or(budget.ink);
  return least + (stars == 3 ? std::max<Count>(1, least / 5) : std::max<Count>(3, least * 3 / 5));
}

int starsFor(const Budget& budget, Count score) {
  return score <= mostForStars(budget, 3) ? 3 : score <= mostForStars(budget, 2) ? 2 : 1;
}

Records::Records(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes)
    : file_(folder / fileName), writes_(writes) {
  StoredFile(file_).read(notices, mergingInto(best_));
}

const Records::Best* Records::find(const std::string& key) const {
  const auto found = best_.find(key);
  return found == best_.end() ? nullptr : &found->second;
}

void Records::add(const std::string& key, const Best& best) {
  keep(best_, key, best);
  writes_.submit(fileName, [path = file_, known = best_](Notices& told) {
    Table table = known;
    StoredFile(path).update(told, mergingInto(table), [&] { return textOfProgress(table); });
  });
}

}  // namespace scree
