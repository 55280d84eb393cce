#include "engine/formats/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <memory>

namespace scree {

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

std::string_view takeWord(std::string_view& text) {
  const auto begin = std::find_if_not(text.begin(), text.end(), isSpace);
  const auto end = std::find_if(begin, text.end(), isSpace);
  text = {end, text.end()};
  return {begin, end};
}

std::optional<Count> wholeNumber(std::string_view word) {
  if (word.empty() || word.front() == '-') return std::nullopt;
  Count value = std::numeric_limits<Count>::max();
  const char* const end = std::to_address(word.end());
  const bool allRead = std::from_chars(std::to_address(word.begin()), end, value).ptr == end;
  return allRead ? std::optional(value) : std::nullopt;
}

std::string quoted(std::string_view text) {
  constexpr std::size_t longest = 40;
  // fmt escapes control characters, invisible ones and broken UTF-8.
  const std::string escaped = fmt::format("{:?}", text.substr(0, longest));
  return "'" + escaped.substr(1, escaped.size() - 2) + (text.size() > longest ? "...'" : "'");
}

std::string quotedCharacter(std::string_view text) {
  std::size_t bytes = 1;
  while (bytes < std::min<std::size_t>(text.size(), 4) && (text[bytes] & 0xC0) == 0x80) ++bytes;
  return quoted(text.substr(0, bytes));
}

std::string grouped(Count number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(Count number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string detail::alternatives(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items)
    text += (text.empty() ? "" : &item == &items.back() ? " or " : ", ") + item;
  return text;
}

std::size_t Passage::lineOf(std::string_view part) const {
  const std::string_view before =
      text.substr(0, static_cast<std::size_t>(part.data() - text.data()));
  const auto linesBefore = spansLines ? std::ranges::count(before, '\n') : 0;
  return firstLine + static_cast<std::size_t>(linesBefore);
}

void Passage::fail(std::string_view part, std::string_view cause) const {
  throw InputError(file, lineOf(part), cause);
}

}  // namespace scree
