#include "game/ui/widgets/fonts.hpp"

#include <imgui_internal.h>
#include <stb_truetype.h>

#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "engine/platform/host.hpp"
#include "third_party/fonts.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

constexpr std::array<ImWchar, 9> latin{0x20,   0x17F,  0x2013, 0x2026, 0x2190,
                                       0x2193, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 3> icons{0xF000, 0xF2E0, 0};
constexpr std::array<ImWchar, 3> star{0xF005, 0xF005, 0};
/// Keeps the atlas within any graphics card's largest texture.
constexpr std::size_t mostExtraLetters = 1000;

/// Such as what joins emoji, or chooses their form.
constexpr bool takesNoRoom(char32_t letter) {
  return letter == 0x200D || (letter >= 0xFE00 && letter <= 0xFE0F) ||
         (letter >= 0xE0000 && letter <= 0xE01EF);
}

std::optional<stbtt_fontinfo> parsedFont(std::span<const char> file, int number) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(file.data());
  const int offset = stbtt_GetFontOffsetForIndex(bytes, number);
  stbtt_fontinfo font{};
  if (offset < 0 || stbtt_InitFont(&font, bytes, offset) == 0) return std::nullopt;
  return font;
}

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

/// Takes out of `letters` those that the font has, as ImGui's zero-ended pairs.
std::vector<ImWchar> takeLettersOf(std::span<const char> font, int number,
                                   std::set<ImWchar>& letters) {
  std::vector<ImWchar> ranges;
  // ImGui aborts on a font that stb_truetype cannot read.
  if (const std::optional<stbtt_fontinfo> info = parsedFont(font, number)) {
    std::erase_if(letters, [&](ImWchar letter) {
      if (stbtt_FindGlyphIndex(&*info, letter) == 0) return false;
      ranges.insert(ranges.end(), 2, letter);
      return true;
    });
  }
  ranges.push_back(0);
  return ranges;
}

std::optional<Fonts::Fallback> systemFontWith(ImWchar letter) {
  const std::optional<platform::FontFile> font = platform::fontWith(letter);
  if (!font) return std::nullopt;
  try {
    return Fonts::Fallback{readFile(font->path), font->number};
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

ImFont* add(std::span<const char> font, float pixels, const ImWchar* ranges, bool merge,
            int number = 0) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merge;
  config.FontNo = static_cast<decltype(config.FontNo)>(number);
  // One texel to a pixel: a software renderer does not filter.
  config.OversampleH = 1;
  config.PixelSnapH = true;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()),
                                                    static_cast<int>(font.size()),
                                                    std::round(pixels), &config, ranges);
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
  const auto font = parsedFont(files_.at(found->path).text(), found->number);
  if (!font) return {};
  const int glyph = stbtt_FindGlyphIndex(&*font, static_cast<int>(letter));
  return glyph == 0 ? Letter{} : paintGlyph(*font, glyph, height);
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

void Fonts::need(std::string_view text) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    unsigned letter = 0;
    at += std::max(1, ImTextCharFromUtf8(&letter, at, end));
    const bool builtIn = letter <= latin[1] || (letter >= latin[2] && letter <= latin[3]) ||
                         (letter >= icons[0] && letter <= icons[1]);
    if (!builtIn && extraLetters_.size() < mostExtraLetters)
      outdated_ |= extraLetters_.insert(static_cast<ImWchar>(letter)).second;
  }
}

bool Fonts::refresh(float scale) {
  if (!outdated_ && scale == scale_) return false;
  outdated_ = false;
  if (std::exchange(scale_, scale) != scale) painter_.forget();
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ranges_.clear();
  fallbacks_.clear();

  std::set<ImWchar> missing;
  std::set<ImWchar> painted;
  for (const ImWchar letter : extraLetters_)
    (standIns_.letterBehind(letter) || takesNoRoom(letter) ? painted : missing).insert(letter);
  const ImWchar* const ownExtras =
      ranges_.emplace_back(takeLettersOf(embedded_fonts::text(), 0, missing)).data();
  if (platform::page() != nullptr) painted.merge(missing);
  for (int tries = 0; tries < 6 && !missing.empty(); ++tries) {
    // The highest first: a font with Korean usually has the rest as well.
    const ImWchar letter = *missing.rbegin();
    if (std::optional<Fallback> font = systemFontWith(letter)) {
      font->ranges =
          ranges_.emplace_back(takeLettersOf(font->file.text(), font->number, missing)).data();
      if (*font->ranges != 0) fallbacks_.push_back(std::move(*font));
    }
    missing.erase(letter);
  }

  std::vector<imgui_bridge::DrawnLetter> drawn;
  for (const auto& [font, pixels] : {std::pair(embedded_fonts::text(), 17 * scale),
                                     std::pair(embedded_fonts::title(), 22 * scale)}) {
    title_ = add(font, pixels, latin.data(), false);
    if (*ownExtras != 0) add(font, pixels, ownExtras, true);
    for (const Fallback& fallback : fallbacks_)
      add(fallback.file.text(), pixels, fallback.ranges, true, fallback.number);
    add(embedded_fonts::icon(), pixels * 0.88F, icons.data(), true);
    for (const ImWchar letter : painted) {
      const auto& [width, coverage] = painter_.paint(
          standIns_.letterBehind(letter).value_or(letter), static_cast<int>(std::round(pixels)));
      if (width > 0) drawn.push_back({title_, letter, width, coverage});
    }
  }
  painter_.rest();
  huge_ = add(embedded_fonts::icon(), 40 * scale, star.data(), false);
  imgui_bridge::addLetters(drawn);
  return true;
}

}  // namespace scree
