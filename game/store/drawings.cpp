#include "game/store/drawings.hpp"

#include <fmt/core.h>

#include "engine/formats/toml_table.hpp"
#include "game/store/stored_file.hpp"

namespace scree {
namespace {

constexpr int drawingsFormat = 1;
constexpr const char* drawingsFile = "drawings.toml";

StoredFile::Parser addingDrawingsTo(Drawings::Table& table) {
  return [&table](std::string_view text, const std::string& name) {
    const toml::table root = parseToml(text, name, drawingsFormat);
    const TomlTable file(root, name);
    file.allowOnly({"format", "drawings"});
    const std::optional<TomlTable> drawings = file.table("drawings");
    if (!drawings) return;
    for (const std::string_view key : drawings->keys())
      table.emplace(key, drawings->text(key).value_or(Passage{}).text);
  };
}

std::string textOfDrawings(const Drawings::Table& table) {
  std::string text = fmt::format("format = {}\n\n[drawings]\n", drawingsFormat);
  for (const auto& [key, drawing] : table) {
    if (!drawing.empty()) text += fmt::format("{} = {}\n", tomlString(key), tomlString(drawing));
  }
  return text;
}

}  // namespace

Drawings::Drawings(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes)
    : file_(folder / drawingsFile), writes_(writes) {
  StoredFile(file_).read(notices, addingDrawingsTo(stored_));
}

std::string Drawings::find(const std::string& key) const {
  const auto found = stored_.find(key);
  return found == stored_.end() ? std::string() : found->second;
}

void Drawings::keep(const std::string& key, const std::string& drawing) {
  if (find(key) == drawing) return;
  stored_[key] = changed_[key] = drawing;
  writes_.submit(drawingsFile, [path = file_, changed = changed_](Notices& told) {
    Table table = changed;
    StoredFile(path).update(told, addingDrawingsTo(table), [&] { return textOfDrawings(table); });
  });
}

}  // namespace scree
