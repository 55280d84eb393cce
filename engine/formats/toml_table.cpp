#include "engine/formats/toml_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <sstream>

#include "engine/formats/toml_scan.hpp"

namespace scree {

toml::table parseToml(std::string_view text, std::string_view file, int newestFormat) {
  checkTomlLimits({text, file});
  toml::table root;
  try {
    root = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(file, std::max<std::size_t>(1, error.source().begin.line),
                     fmt::format("not valid TOML in UTF-8: {}", error.description()));
  }
  const TomlTable table(root, file);
  const std::optional<Count> format = table.integer("format", 1, std::numeric_limits<Count>::max());
  if (!format) table.fail("format", fmt::format("the line 'format = {}' is missing", newestFormat));
  if (*format > newestFormat) {
    throw NewerFormatError(
        file, root["format"].node()->source().begin.line,
        fmt::format("format {} needs a newer version of Scree; this one reads up to format {}",
                    *format, newestFormat));
  }
  return root;
}

std::string tomlString(std::string_view text) {
  std::ostringstream out;
  const toml::value<std::string> value{std::string(text)};
  out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return out.str();
}

template <class T>
auto TomlTable::typed(std::string_view key, std::string_view kind) const {
  const auto* const value = table_->get_as<T>(key);
  if (value == nullptr && has(key)) fail(key, fmt::format("{} must be {}", quoted(key), kind));
  return value;
}

void TomlTable::allowOnly(std::initializer_list<std::string_view> keys) const {
  for (const std::string_view key : this->keys()) {
    if (std::ranges::find(keys, key) != keys.end()) continue;
    fail(key, fmt::format("unknown key {}; the keys here are {}", quoted(key),
                          fmt::join(keys.begin(), keys.end(), ", ")));
  }
}

std::vector<std::string_view> TomlTable::keys() const {
  std::vector<std::string_view> keys;
  for (const auto& entry : *table_) keys.push_back(entry.first.str());
  return keys;
}

std::vector<std::string_view> TomlTable::keysAsWritten() const {
  std::vector<std::string_view> written = keys();
  std::ranges::sort(written, std::less<>(), [&](std::string_view key) {
    const toml::source_position begin = table_->at(key).source().begin;
    return std::pair(begin.line, begin.column);
  });
  return written;
}

std::optional<Count> TomlTable::integer(std::string_view key, Count lowest, Count highest) const {
  const auto* const value = typed<std::int64_t>(key, "a whole number, without quotes");
  if (value == nullptr) return std::nullopt;
  if (value->get() < lowest) fail(key, fmt::format("{} must be at least {}", quoted(key), lowest));
  if (value->get() > highest)
    fail(key, fmt::format("{} is past the limit of {}", quoted(key), grouped(highest)));
  return value->get();
}

std::optional<bool> TomlTable::flag(std::string_view key) const {
  const auto* const value = typed<bool>(key, "true or false");
  return value == nullptr ? std::nullopt : std::optional(value->get());
}

std::optional<Passage> TomlTable::text(std::string_view key) const {
  const auto* const value = typed<std::string>(key, "text in quotes");
  if (value == nullptr) return std::nullopt;
  // Counted back from the end, since TOML drops a line end straight after the opening quotes.
  const auto lineEnds = static_cast<std::size_t>(std::ranges::count(value->get(), '\n'));
  const toml::source_region& source = value->source();
  const bool spansLines = source.end.line - source.begin.line >= lineEnds;
  return Passage{value->get(), file_, spansLines ? source.end.line - lineEnds : source.begin.line,
                 spansLines};
}

std::optional<std::size_t> TomlTable::choice(std::string_view key,
                                             std::span<const std::string_view> names) const {
  const std::optional<Passage> value = text(key);
  if (!value) return std::nullopt;
  const auto name = std::ranges::find(names, lowerCase(trimmed(value->text)));
  if (name == names.end()) {
    fail(key, fmt::format("{} must be one of {}, not {}", quoted(key), fmt::join(names, ", "),
                          quoted(value->text)));
  }
  return static_cast<std::size_t>(name - names.begin());
}

std::vector<Count> TomlTable::integersIn(const toml::node& node, std::string_view key,
                                         std::size_t length, std::string_view form) const {
  const toml::array* const list = node.as_array();
  if (list == nullptr || list->size() != length || !list->is_homogeneous<std::int64_t>()) {
    throw InputError(file_, node.source().begin.line,
                     fmt::format("{} must have the form {}", quoted(key), form));
  }
  std::vector<Count> values;
  for (const toml::node& value : *list) values.push_back(value.as_integer()->get());
  return values;
}

std::optional<std::vector<Count>> TomlTable::integers(std::string_view key, std::size_t length,
                                                      std::string_view form) const {
  return has(key) ? std::optional(integersIn(table_->at(key), key, length, form)) : std::nullopt;
}

std::vector<std::vector<Count>> TomlTable::integerLists(std::string_view key, std::size_t length,
                                                        std::string_view form) const {
  std::vector<std::vector<Count>> lists;
  if (const toml::array* const outer = typed<toml::array>(key, form)) {
    for (const toml::node& inner : *outer) lists.push_back(integersIn(inner, key, length, form));
  }
  return lists;
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
  const toml::table* const inner = typed<toml::table>(key, "a section in single brackets");
  return inner == nullptr ? std::nullopt : std::optional(TomlTable(*inner, file_));
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
  constexpr std::string_view kind = "sections in double brackets";
  std::vector<TomlTable> tables;
  if (const toml::array* const list = typed<toml::array>(key, kind)) {
    for (const toml::node& inner : *list) {
      if (!inner.is_table()) fail(key, fmt::format("{} must be {}", quoted(key), kind));
      tables.emplace_back(*inner.as_table(), file_);
    }
  }
  return tables;
}

void TomlTable::fail(std::string_view key, std::string_view cause) const {
  const toml::node& node = has(key) ? table_->at(key) : *table_;
  throw InputError(file_, std::max<std::size_t>(1, node.source().begin.line), cause);
}

}  // namespace scree
