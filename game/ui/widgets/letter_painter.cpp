#include "game/ui/widgets/letter_painter.hpp"

#include <stb_truetype.h>

#include <algorithm>

#include "engine/platform/host.hpp"

namespace scree {
namespace {

LetterPainter::Letter blankLetter(int width, int height) {
  return {width,
          std::string(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), '\0')};
}

/// In the middle of its line, with a pixel to spare on either side.
LetterPainter::Letter paintGlyph(const stbtt_fontinfo& font, int glyph, int height) {
  const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  stbtt_GetGlyphBitmapBox(&font, glyph, scale, scale, &left, &top, &right, &bottom);
  const int columns = std::clamp(right - left, 0, 2 * height);
  const int rows = std::clamp(bottom - top, 0, height);
  LetterPainter::Letter letter = blankLetter(columns + 2, height);
  const int corner = (height - rows) / 2 * letter.width + 1;
  stbtt_MakeGlyphBitmap(&font, reinterpret_cast<unsigned char*>(letter.coverage.data()) + corner,
                        columns, rows, letter.width, scale, scale, glyph);
  return letter;
}

}  // namespace

LetterPainter::Letter LetterPainter::paintFromAFile(char32_t letter, int height) {
  const std::optional<platform::FontFile> found = platform::fontWith(letter);
  if (!found) return {};
  try {
    if (!files_.contains(found->path)) files_.emplace(found->path, readFile(found->path));
  } catch (const std::runtime_error&) {
    return {};
  }
  const auto* const bytes =
      reinterpret_cast<const unsigned char*>(files_.at(found->path).text().data());
  const int offset = stbtt_GetFontOffsetForIndex(bytes, found->number);
  stbtt_fontinfo font{};
  if (offset < 0 || stbtt_InitFont(&font, bytes, offset) == 0) return {};
  const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(letter));
  return glyph == 0 ? Letter{} : paintGlyph(font, glyph, height);
}

const LetterPainter::Letter& LetterPainter::paint(char32_t letter, int height) {
  const auto [place, fresh] = painted_.try_emplace({letter, height});
  if (!fresh) return place->second;
  platform::Page* const page = platform::page();
  place->second = takesNoRoom(letter) ? blankLetter(1, height)
                  : page != nullptr   ? page->drawLetter(letter, height)
                                      : paintFromAFile(letter, height);
  return place->second;
}

}  // namespace scree
