#include "game/ui/widgets/lettering.hpp"

#include <imgui_internal.h>
#include <stb_truetype.h>

#include "third_party/fonts.hpp"

namespace scree {
namespace {

constexpr int letteringHeight = 64;
/// Lines are set close, since a heap has few rows to spare.
constexpr int lineStep = 58;
constexpr int spaceWidth = 16;

/// A word or a line: the pixels that are inked, and how far it moves the pen.
struct InkedText {
  std::vector<glm::ivec2> pixels;
  int width = 0;

  void addCoverage(const unsigned char* coverage, glm::ivec2 size, glm::ivec2 corner) {
    for (int at = 0; at < size.x * size.y; ++at) {
      if (coverage[at] >= 128)
        pixels.emplace_back(width + corner.x + at % size.x, corner.y + at / size.x);
    }
  }
  void add(const InkedText& other, glm::ivec2 corner) {
    for (const glm::ivec2 pixel : other.pixels) pixels.push_back(pixel + corner);
  }
};

void addGlyph(InkedText& word, const stbtt_fontinfo& font, int glyph) {
  constexpr int baseline = letteringHeight * 4 / 5;
  // Keeps letters apart where each is only a few cells wide.
  constexpr int extraRoom = 2;
  const float scale = stbtt_ScaleForPixelHeight(&font, letteringHeight);
  glm::ivec2 low{};
  glm::ivec2 high{};
  stbtt_GetGlyphBitmapBox(&font, glyph, scale, scale, &low.x, &low.y, &high.x, &high.y);
  const glm::ivec2 size = high - low;
  std::vector<unsigned char> coverage(static_cast<std::size_t>(size.x) *
                                      static_cast<std::size_t>(size.y));
  if (!coverage.empty())
    stbtt_MakeGlyphBitmap(&font, coverage.data(), size.x, size.y, size.x, scale, scale, glyph);
  word.addCoverage(coverage.data(), size, low + glm::ivec2(0, baseline));
  int advance = 0;
  stbtt_GetGlyphHMetrics(&font, glyph, &advance, nullptr);
  word.width += static_cast<int>(static_cast<float>(advance) * scale) + extraRoom;
}

std::vector<InkedText> inkedWordsOf(std::string_view text, LetterPainter& otherLetters) {
  stbtt_fontinfo font{};
  stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(embedded_fonts::title().data()), 0);
  std::vector<InkedText> words(1);
  for (std::size_t count = 0; !text.empty() && count < Lettering::mostLetters; ++count) {
    unsigned letter = 0;
    const int bytes = ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size());
    text.remove_prefix(std::clamp<std::size_t>(static_cast<std::size_t>(bytes), 1, text.size()));
    if (letter <= ' ') {
      words.emplace_back();
    } else if (const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(letter))) {
      addGlyph(words.back(), font, glyph);
    } else {
      const auto& [width, coverage] = otherLetters.paint(letter, letteringHeight);
      words.back().addCoverage(reinterpret_cast<const unsigned char*>(coverage.data()),
                               {width, letteringHeight}, {});
      words.back().width += width;
    }
  }
  std::erase_if(words, [](const InkedText& word) { return word.pixels.empty(); });
  return words;
}

/// Where each word begins, and the size of them all, with lines no wider than `limit` if possible.
std::pair<std::vector<glm::ivec2>, glm::vec2> wrapWords(const std::vector<InkedText>& words,
                                                        int limit) {
  std::vector<glm::ivec2> corners;
  std::vector<int> lineWidths;
  for (const InkedText& word : words) {
    if (lineWidths.empty() || lineWidths.back() + spaceWidth + word.width > limit)
      lineWidths.push_back(-spaceWidth);
    corners.emplace_back(lineWidths.back() + spaceWidth, lineWidths.size() - 1);
    lineWidths.back() += spaceWidth + word.width;
  }
  for (glm::ivec2& corner : corners)
    corner = {corner.x - lineWidths[static_cast<std::size_t>(corner.y)] / 2, corner.y * lineStep};
  return {corners, {std::ranges::max(lineWidths), std::ssize(lineWidths) * lineStep}};
}

}  // namespace

Canvas Lettering::of(std::string_view text, glm::vec2 room) {
  const std::vector<InkedText> words = inkedWordsOf(text, otherLetters_);
  otherLetters_.rest();
  if (words.empty()) return Canvas({1, 1});

  std::vector<glm::ivec2> best;
  float largest = 0;
  for (int limit = 0, lines = 0; lines != 1; limit += spaceWidth) {
    auto [corners, size] = wrapWords(words, limit);
    lines = corners.back().y / lineStep + 1;
    const float scale = std::min(room.x / std::max(size.x, 1.0F), room.y / size.y);
    if (scale > largest) best = std::move(corners);
    largest = std::max(largest, scale);
  }
  InkedText all;
  for (std::size_t word = 0; word < words.size(); ++word) all.add(words[word], best[word]);
  Box inked{all.pixels.front(), all.pixels.front()};
  for (const glm::ivec2 pixel : all.pixels)
    inked = {glm::min(inked.low, pixel), glm::max(inked.high, pixel + 1)};
  Canvas letters(inked.size());
  for (const glm::ivec2 pixel : all.pixels)
    letters.row(pixel.y - inked.low.y)[pixel.x - inked.low.x] = opaque;
  return letters;
}

}  // namespace scree
