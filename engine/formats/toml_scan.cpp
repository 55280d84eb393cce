#include "engine/formats/toml_scan.hpp"

#include <utility>

namespace scree {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr Count maxKeyParts = 8;
constexpr Count maxValues = 200'000;

bool isQuote(char c) { return c == '"' || c == '\''; }

std::string_view openingQuotes(std::string_view text) {
  return text.substr(0, text.starts_with("'''") || text.starts_with(R"(""")") ? 3 : 1);
}

/// The length of the string that `text` begins with, with its quotes; `nowhere` if it is never
/// closed.
std::size_t stringLength(std::string_view text) {
  const std::string_view quotes = openingQuotes(text);
  std::size_t end = text.find(quotes, quotes.size());
  const auto escaped = [&] { return (end - text.find_last_not_of('\\', end - 1)) % 2 == 0; };
  while (end != nowhere && quotes[0] == '"' && escaped()) end = text.find(quotes, end + 1);
  if (end == nowhere) return nowhere;
  // The text of a multi-line string may itself end in quotes.
  while (quotes.size() > 1 && text.substr(end + 1).starts_with(quotes)) ++end;
  return end + quotes.size();
}

/// Removes and returns a whole string, a whole comment, or else one character.
std::string_view takeToken(std::string_view& text) {
  const std::size_t length = isQuote(text[0]) ? stringLength(text)
                             : text[0] == '#' ? text.find('\n')
                                              : 1;
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(token.size());
  return token;
}

}  // namespace

void checkTomlLimits(const Passage& document) {
  Count keyParts = 1;
  Count values = 0;
  for (std::string_view rest = document.text; !rest.empty();) {
    const std::string_view token = takeToken(rest);
    const char c = token[0];
    if (c == '.' && ++keyParts > maxKeyParts) {
      document.fail(token, "a dotted key is past the limit of " + counted(maxKeyParts, "part") +
                               "; if this is a row of the grid, put the rows between ''' and '''");
    }
    if (c == '=' || c == ',' || c == '\n') keyParts = 1;
    if ((c == '=' || c == ',' || c == '[' || c == '.') && ++values > maxValues)
      document.fail(token, "the file is past the limit of " + counted(maxValues, "TOML value"));
  }
}

std::optional<Passage> findVerbatimString(const Passage& document, std::string_view key) {
  std::string_view rest = withoutByteOrderMark(document.text);
  for (auto lineStart = rest.begin(); !rest.empty();) {
    const std::string_view token = takeToken(rest);
    if (token == "[") break;
    if (token == "\n") lineStart = rest.begin();
    if (token != "=" || trimmed({std::exchange(lineStart, token.begin()), token.begin()}) != key)
      continue;

    const std::string_view value = trimmed(rest);
    const std::size_t length = !value.empty() && isQuote(value[0]) ? stringLength(value) : nowhere;
    if (length == nowhere) break;
    const std::size_t quotes = openingQuotes(value).size();
    const std::string_view text = value.substr(quotes, length - 2 * quotes);
    if (text.find('\\') != nowhere) break;
    return Passage{text, document.file, document.lineOf(text)};
  }
  return std::nullopt;
}

}  // namespace scree
