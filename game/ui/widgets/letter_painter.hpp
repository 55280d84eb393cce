// Draws the letters that Dear ImGui cannot take from a font: those that have stand-ins, and any in
// a browser, which lends no font files.
#pragma once

#include <map>

#include "engine/formats/files.hpp"
#include "engine/platform/page.hpp"

namespace scree {

/// Such as what joins emoji, or chooses their form.
constexpr bool takesNoRoom(char32_t letter) {
  return letter == 0x200D || (letter >= 0xFE00 && letter <= 0xFE0F) ||
         (letter >= 0xE0000 && letter <= 0xE01EF);
}

class LetterPainter {
 public:
  using Letter = platform::Page::Letter;

  /// For a line of that height. Its width is 0 if no font has it.
  const Letter& paint(char32_t letter, int height);
  /// Lets go of the font files, which may be large.
  void rest() { files_.clear(); }
  void forget() { painted_.clear(); }

 private:
  Letter paintFromAFile(char32_t letter, int height);

  std::map<std::filesystem::path, FileContents> files_;
  /// Finding a font for a letter is slow, and each new letter builds the atlas anew.
  std::map<std::pair<char32_t, int>, Letter> painted_;
};

}  // namespace scree
