#include "game/store/records.hpp"

#include <fmt/format.h>

#include "engine/formats/move_text.hpp"
#include "engine/formats/toml_table.hpp"
#include "engine/world/random.hpp"

namespace scree {
namespace {

constexpr int progressFormat = 1;

}  // namespace

std::string puzzleKey(const Level& level) {
  std::uint64_t hash = level.grid.hash();
  const auto add = [&](auto... numbers) {
    ((hash = scramble(hash ^ static_cast<std::uint64_t>(numbers))), ...);
  };
  const auto addPoint = [&](Point point) { add(point.column.value, point.height.value); };
  for (const char letter : formatMoves(level.opening(), level.grid.size())) add(letter);
  const Puzzle puzzle = level.puzzle.value_or(Puzzle{});
  for (const Goal& goal : puzzle.goals) {
    add(goal.kind, goal.count.value_or(0));
    for (const Rect& rect : goal.cells) {
      addPoint(rect.low);
      addPoint(rect.high);
    }
  }
  add(puzzle.budget.sides, puzzle.budget.pour);
  std::ranges::for_each(puzzle.budget.spouts, addPoint);
  return fmt::format("{:016x}", hash);
}

int starsFor(const Budget& budget, Count actions) {
  return static_cast<int>(
      std::clamp<Count>(3 + budget.par.value_or(budget.actions) - actions, 1, 3));
}

Records::Records(const std::filesystem::path& folder, Notices& notices)
    : lockPath_(folder / ".progress.lock"), file_(folder / "progress.toml", notices) {
  merge();
}

const Records::Best* Records::find(const std::string& key) const {
  const auto found = best_.find(key);
  return found == best_.end() ? nullptr : &found->second;
}

void Records::keep(const std::string& key, Best best) {
  if (const Best* const known = find(key); known == nullptr || best.actions < known->actions)
    best_[key] = std::move(best);
}

void Records::merge() {
  file_.read([&](std::string_view text, const std::string& name) {
    const toml::table root = parseToml(text, name, progressFormat);
    const TomlTable table(root, name);
    table.allowOnly({"format", "solved"});
    for (const TomlTable& solved : table.tables("solved")) {
      solved.allowOnly({"key", "title", "actions", "solution"});
      const auto textOf = [&](std::string_view key) {
        return std::string(solved.text(key).value_or(Passage{}).text);
      };
      const std::optional<Count> actions = solved.integer("actions", 0, maxActions);
      if (!actions || !solved.has("key"))
        solved.fail("key", "a solved puzzle needs 'key' and 'actions'");
      keep(textOf("key"), {textOf("title"), *actions, textOf("solution")});
    }
  });
}

void Records::add(const Level& level, const std::vector<Move>& solution) {
  // Another copy of the game may have added to the file.
  const FileLock lock(lockPath_, FileLock::Wait::Yes);
  merge();
  keep(puzzleKey(level),
       {level.title, std::ssize(solution), formatMoves(solution, level.grid.size())});
  std::string text = fmt::format("format = {}\n", progressFormat);
  for (const auto& [key, best] : best_) {
    text += fmt::format("\n[[solved]]\nkey = {}\ntitle = {}\nactions = {}\nsolution = {}\n",
                        tomlString(key), tomlString(best.title), best.actions,
                        tomlString(best.solution));
  }
  file_.write(text);
}

}  // namespace scree
