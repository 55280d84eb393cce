// Typed access to a TOML file, with errors that give file, line and cause.
#pragma once

#include <toml++/toml.h>

#include <span>
#include <vector>

#include "engine/formats/text.hpp"

namespace scree {

/// Parses a file whose `format` key must be from 1 to `newestFormat`.
toml::table parseToml(std::string_view text, std::string_view file, int newestFormat);

/// `text` as a TOML string on one line.
std::string tomlString(std::string_view text);

/// A view of one table. Each getter gives nothing for a missing key, and throws for a wrong value.
class TomlTable {
 public:
  TomlTable(const toml::table& table, std::string_view file) : table_(&table), file_(file) {}

  void allowOnly(std::initializer_list<std::string_view> keys) const;
  std::vector<std::string_view> keys() const;
  std::vector<std::string_view> keysAsWritten() const;
  bool has(std::string_view key) const { return table_->contains(key); }

  std::optional<Count> integer(std::string_view key, Count lowest, Count highest) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<Passage> text(std::string_view key) const;
  /// The place in `names` of the key's text, in any letter case.
  std::optional<std::size_t> choice(std::string_view key,
                                    std::span<const std::string_view> names) const;
  /// A list of `length` integers; `form` shows one, for the error.
  std::optional<std::vector<Count>> integers(std::string_view key, std::size_t length,
                                             std::string_view form) const;
  /// A list of such lists.
  std::vector<std::vector<Count>> integerLists(std::string_view key, std::size_t length,
                                               std::string_view form) const;
  std::optional<TomlTable> table(std::string_view key) const;
  std::vector<TomlTable> tables(std::string_view key) const;

  /// Throws InputError for the line of `key`, or of the table if it has no such key.
  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

 private:
  template <class T>
  auto typed(std::string_view key, std::string_view kind) const;
  std::vector<Count> integersIn(const toml::node& node, std::string_view key, std::size_t length,
                                std::string_view form) const;

  const toml::table* table_;
  std::string_view file_;
};

}  // namespace scree
