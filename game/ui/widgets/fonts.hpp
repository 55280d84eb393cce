// The font atlas: the embedded fonts, and system fonts for any other letters that turn up.
#pragma once

#include <imgui.h>

#include <list>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "engine/formats/files.hpp"
#include "engine/platform/page.hpp"
#include "game/ui/widgets/stand_ins.hpp"

namespace scree {

/// Draws the letters that Dear ImGui cannot take from a font: those that have stand-ins, and any in
/// a browser, which lends no font files.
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

class Fonts {
 public:
  struct Fallback {
    FileContents file;
    int number = 0;
    const ImWchar* ranges = nullptr;
  };

  explicit Fonts(const StandIns& standIns) : standIns_(standIns) {}

  /// Notes the letters of a text from StandIns::narrowed(), so that the next frame can draw them.
  void need(std::string_view text);
  bool outdated() const { return outdated_; }

  /// Between frames. Returns whether the atlas was built anew.
  bool refresh(float scale);

  ImFont* title() const { return title_; }
  ImFont* huge() const { return huge_; }

 private:
  const StandIns& standIns_;
  LetterPainter painter_;
  std::set<ImWchar> extraLetters_;
  /// The atlas reads these for as long as it lasts.
  std::list<std::vector<ImWchar>> ranges_;
  std::list<Fallback> fallbacks_;
  float scale_ = 0;
  bool outdated_ = true;
  ImFont* title_ = nullptr;
  ImFont* huge_ = nullptr;
};

}  // namespace scree
