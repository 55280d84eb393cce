#include "game/store/book.hpp"

#include <fmt/core.h>

#include "engine/formats/toml_table.hpp"
#include "game/store/stored_file.hpp"

namespace scree {
namespace {

constexpr int bookFormat = 1;
constexpr const char* bookFile = "book.toml";

StoredFile::Parser addingReactionsTo(Book::Reactions& reactions) {
  return [&reactions](std::string_view text, const std::string& name) {
    const toml::table root = parseToml(text, name, bookFormat);
    const TomlTable file(root, name);
    file.allowOnly({"format", "found"});
    const std::optional<TomlTable> found = file.table("found");
    if (!found) return;
    for (const std::string_view key : found->keys()) {
      if (found->flag(key).value_or(false)) reactions.emplace(key);
    }
  };
}

std::string textOfBook(const Book::Reactions& reactions) {
  std::string text = fmt::format("format = {}\n\n[found]\n", bookFormat);
  for (const std::string& reaction : reactions) text += tomlString(reaction) + " = true\n";
  return text;
}

}  // namespace

Book::Book(const std::filesystem::path& folder, Notices& notices, WriteQueue& writes)
    : file_(folder / bookFile), writes_(writes) {
  StoredFile(file_).read(notices, addingReactionsTo(found_));
}

bool Book::add(const std::string& reaction) {
  if (!found_.insert(reaction).second) return false;
  writes_.submit(bookFile, [path = file_, found = found_](Notices& told) {
    // Another copy of the game may have found others.
    Reactions all = found;
    StoredFile(path).update(told, addingReactionsTo(all), [&] { return textOfBook(all); });
  });
  return true;
}

}  // namespace scree
