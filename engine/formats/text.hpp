// Lines, words and numbers, with enough about their place to report an error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/world/coordinates.hpp"
#include "engine/world/error.hpp"

namespace scree {

constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);

/// Removes the text up to the next `separator`, and the separator, and returns that text.
std::string_view takeUntil(std::string_view& text, char separator);
/// Removes and returns the next word; empty if there is none.
std::string_view takeWord(std::string_view& text);

/// The value of a word of decimal digits. One too large for a Count gives the largest.
std::optional<Count> wholeNumber(std::string_view word);

/// A short, printable copy of a user's text, in quotes.
std::string quoted(std::string_view text);
/// The first character of UTF-8 text, quoted.
std::string quotedCharacter(std::string_view text);
/// "1,000,000".
std::string grouped(Count number);
/// "1 rock", "2,000 rocks".
std::string counted(Count number, std::string_view noun);

namespace detail {
/// "a, b or c".
std::string alternatives(const std::vector<std::string>& items);
}  // namespace detail

/// Part of a file.
struct Passage {
  std::string_view text;
  std::string_view file;
  std::size_t firstLine = 1;
  /// False where line ends were written as escapes, and so are no lines of the file.
  bool spansLines = true;

  /// The line of the file that holds `part`, a view into `text`.
  std::size_t lineOf(std::string_view part) const;
  /// Throws InputError for the line of `part`.
  [[noreturn]] void fail(std::string_view part, std::string_view cause) const;

  /// Runs `read`, and gives any InputError from it the line of `part`.
  template <class Read>
  auto at(std::string_view part, Read read) const {
    try {
      return read();
    } catch (const InputError& error) {
      fail(part, error.what());
    }
  }
};

}  // namespace scree
