#include "engine/formats/code_search.hpp"

#include <array>
#include <charconv>
#include <memory>
#include <string>

#include "engine/formats/text.hpp"

namespace scree::detail {
namespace {

constexpr auto none = std::string_view::npos;

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isInCodes(char c) {
  return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '+' || c == '/' || c == ':';
}

/// Decodes the number in an escape. A character that no share code can hold gives a stand-in.
std::optional<char> characterOf(std::string_view digits, int base) {
  unsigned value = 0;
  const char* const end = std::to_address(digits.end());
  if (digits.empty() ||
      std::from_chars(std::to_address(digits.begin()), end, value, base).ptr != end)
    return std::nullopt;
  return value < 128 ? static_cast<char>(value) : '?';
}

char characterOfEntity(std::string_view name) {
  if (name.starts_with("#x")) return characterOf(name.substr(2), 16).value_or('?');
  if (name.starts_with('#')) return characterOf(name.substr(1), 10).value_or('?');
  return name == "plus" ? '+' : name == "sol" ? '/' : name == "colon" ? ':' : '?';
}

/// Takes one character off `text`, or one escape of HTML, a link, mail, JSON or a terminal.
char takeUnescaped(std::string_view& text) {
  constexpr std::size_t longestTag = 200;
  constexpr std::size_t longestEntity = 12;
  const auto take = [&](std::size_t length, char meaning) {
    text.remove_prefix(std::min(length, text.size()));
    return meaning;
  };
  const auto find = [&](char end, std::size_t within) { return text.substr(0, within).find(end); };
  const auto hex = [&](std::size_t from, std::size_t length) {
    return text.size() < from + length ? std::nullopt : characterOf(text.substr(from, length), 16);
  };
  const char first = text.front();
  if (const std::size_t end = first == '<' ? find('>', longestTag) : none; end != none)
    return take(end + 1, '?');
  if (const std::size_t end = first == '&' ? find(';', longestEntity) : none; end != none)
    return take(end + 1, characterOfEntity(text.substr(1, end - 1)));
  if (const std::size_t end = first == '\x1B' ? find('m', longestEntity) : none; end != none)
    return take(end + 1, '?');
  if (const std::optional<char> meant = first == '%' || first == '=' ? hex(1, 2) : std::nullopt)
    return take(3, *meant);
  if (const std::optional<char> meant = text.starts_with("\\u") ? hex(2, 4) : std::nullopt)
    return take(6, *meant);
  if (text.starts_with("\\n") || text.starts_with("\\r") || text.starts_with("\\t"))
    return take(2, '\n');
  return take(1, first);
}

std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) plain += takeUnescaped(text);
  return plain;
}

/// A web form turns each plus into a space.
std::string withPluses(std::string_view text) {
  std::string plain = unescaped(text);
  std::ranges::replace(plain, ' ', '+');
  return plain;
}

/// A chat's log begins each line of a long message with a time or a name, such as "[9:41] <ann> ".
std::string withoutSpeakers(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view line = trimmed(takeUntil(text, '\n'));
    std::size_t said = 0;
    for (std::size_t at = 1; at < line.size(); ++at) {
      if (isSpace(line[at]) && std::string_view(":>]|").find(line[at - 1]) != none) said = at;
    }
    plain += line.substr(said);
  }
  return plain;
}

std::optional<Count> takeNumberAndColon(std::string_view& text) {
  const auto digits =
      static_cast<std::size_t>(std::ranges::find_if_not(text, isDigit) - text.begin());
  if (digits == text.size() || text[digits] != ':') return std::nullopt;
  const std::optional<Count> number = wholeNumber(text.substr(0, digits));
  text.remove_prefix(digits + 1);
  return number;
}

bool searchIn(std::string text, const std::function<bool(const CodeCandidate&)>& accept) {
  constexpr std::string_view prefix = "scree";
  std::erase_if(text, [](char c) { return !isInCodes(c); });
  for (std::size_t colon = 0; (colon = text.find(':', colon + 1)) != none;) {
    std::size_t digits = colon;
    while (digits > 0 && isDigit(text[digits - 1])) --digits;
    if (digits == colon || digits < prefix.size() ||
        lowerCase(text.substr(digits - prefix.size(), prefix.size())) != prefix)
      continue;
    std::string_view rest = std::string_view(text).substr(digits);
    const Count version = takeNumberAndColon(rest).value_or(0);
    const std::optional<Count> length = takeNumberAndColon(rest);
    // "Scree 2: the sequel" is no code, but one of a later version may have any form.
    if ((length || digits == prefix.size()) && accept({version, length.value_or(0), rest}))
      return true;
  }
  return false;
}

}  // namespace

bool searchForCodes(std::string_view text,
                    const std::function<bool(const CodeCandidate&)>& accept) {
  if (searchIn(std::string(text), accept)) return true;
  // Chat and mail programs take no text this long, so it needs no repair.
  constexpr std::size_t longestMessage = std::size_t{8} << 20;
  return text.size() <= longestMessage &&
         std::ranges::any_of(std::array{unescaped, withPluses, withoutSpeakers},
                             [&](auto repair) { return searchIn(repair(text), accept); });
}

}  // namespace scree::detail
