#include "game/ui/widgets/stand_ins.hpp"

#include <algorithm>
#include <bit>

namespace scree {
namespace {

/// The first extension of the Han letters. ImGui's fields refuse the block for private use.
constexpr char32_t firstStandIn = 0x3400;
constexpr char32_t lastStandIn = 0x4DBF;
constexpr char32_t lastNarrowLetter = 0xFFFF;

/// For a letter of three or four bytes.
void appendAsUtf8(std::string& text, char32_t letter) {
  const bool wide = letter > lastNarrowLetter;
  int shift = wide ? 18 : 12;
  text += static_cast<char>((wide ? 0xF0U : 0xE0U) | letter >> shift);
  for (shift -= 6; shift >= 0; shift -= 6)
    text += static_cast<char>(0x80U | (letter >> shift & 0x3FU));
}

/// Offers each letter of three or four bytes to `replace`. All else, UTF-8 or not, stays as it is.
template <class Replace>
std::string withLettersReplaced(std::string_view text, Replace replace) {
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  std::string result;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 3 || length > std::min<std::size_t>(4, text.size()) ||
        !std::ranges::all_of(text.substr(1, length - 1), continues)) {
      result += text.front();
      text.remove_prefix(1);
      continue;
    }
    char32_t letter = lead & 0x7FU >> length;
    for (const char byte : text.substr(1, length - 1))
      letter = letter << 6 | static_cast<char32_t>(byte & 0x3F);
    if (const std::optional<char32_t> other = replace(letter)) {
      appendAsUtf8(result, *other);
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return result;
}

}  // namespace

char32_t StandIns::standInFor(char32_t letter) {
  const std::size_t number = std::min(letters_.find(letter), letters_.size());
  if (number > lastStandIn - firstStandIn) return U'\uFFFD';
  if (number == letters_.size()) letters_ += letter;
  return firstStandIn + static_cast<char32_t>(number);
}

std::optional<char32_t> StandIns::letterBehind(char32_t standIn) const {
  if (standIn < firstStandIn || standIn - firstStandIn >= letters_.size()) return std::nullopt;
  return letters_[standIn - firstStandIn];
}

std::string StandIns::narrowed(std::string_view text) {
  return withLettersReplaced(text, [this](char32_t letter) {
    const bool fits = letter < firstStandIn || (letter > lastStandIn && letter <= lastNarrowLetter);
    return fits ? std::nullopt : std::optional(standInFor(letter));
  });
}

std::string StandIns::restored(std::string_view text) const {
  return withLettersReplaced(text, [this](char32_t letter) { return letterBehind(letter); });
}

}  // namespace scree
