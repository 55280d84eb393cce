#include "game/store/records.hpp"

#include <fmt/format.h>

#include <thread>

#include "engine/formats/toml_table.hpp"
#include "engine/platform/system.hpp"

namespace scree {
namespace {

constexpr int progressFormat = 1;
constexpr const char* fileName = "progress.toml";

using Table = std::map<std::string, Records::Best>;

void keep(Table& table, const std::string& key, const Records::Best& best) {
  Records::Best& known = table.try_emplace(key, best).first->second;
  if (best.actions < known.actions) known = best;
}

void merge(StoredFile& file, Table& into, Notices& notices) {
  file.read(notices, [&](std::string_view text, const std::string& name) {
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
      keep(into, textOf("key"), {textOf("title"), *actions, textOf("solution")});
    }
  });
}

void store(const std::filesystem::path& folder, Table table, Notices& notices) {
  // Another copy of the game may be adding to the file. One that is stuck is not waited for.
  std::optional<platform::Lock> lock;
  for (int tries = 200; lock.emplace(folder / ".progress.lock").heldByAnother() && --tries > 0;)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  StoredFile file(folder / fileName);
  merge(file, table, notices);
  std::string text = fmt::format("format = {}\n", progressFormat);
  for (const auto& [key, best] : table) {
    text += fmt::format("\n[[solved]]\nkey = {}\ntitle = {}\nactions = {}\nsolution = {}\n",
                        tomlString(key), tomlString(best.title), best.actions,
                        tomlString(best.solution));
  }
  file.write(notices, text);
}

}  // namespace

int starsFor(const Budget& budget, Count actions) {
  return static_cast<int>(
      std::clamp<Count>(3 + budget.par.value_or(budget.actions) - actions, 1, 3));
}

Records::Records(std::filesystem::path folder, Notices& notices, WriteQueue& writes)
    : folder_(std::move(folder)), writes_(writes) {
  StoredFile file(folder_ / fileName);
  merge(file, best_, notices);
}

const Records::Best* Records::find(const std::string& key) const {
  const auto found = best_.find(key);
  return found == best_.end() ? nullptr : &found->second;
}

void Records::add(const std::string& key, const Best& best) {
  keep(best_, key, best);
  writes_.submit(fileName,
                 [folder = folder_, table = best_](Notices& told) { store(folder, table, told); });
}

}  // namespace scree
