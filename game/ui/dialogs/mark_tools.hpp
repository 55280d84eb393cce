// The brush, the words and the picture: their options, and what a drag on the easel does with each.
#pragma once

#include "game/media/ending.hpp"
#include "game/ui/dialogs/mark_sheet.hpp"
#include "game/ui/widgets/lettering.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

class MarkTools {
 public:
  enum class Request : std::uint8_t { Nothing, ChooseAPicture, Paste };

  Request draw(Ui& ui, MarkSheet& sheet, const Ending& ending);
  /// Once a frame, with where the easel is pressed, if it is.
  void drag(MarkSheet& sheet, std::optional<glm::vec2> place);
  /// In place of the last picture, if there is one.
  void lay(MarkSheet& sheet, std::shared_ptr<const Canvas> picture);

 private:
  enum class Tool : std::uint8_t { Brush, Words, Picture };

  void drawChoice(Ui& ui, MarkSheet& sheet);
  bool drawColours(Ui& ui);
  void drawWords(Ui& ui, MarkSheet& sheet, const Ending& ending);
  static Request drawPicture(Ui& ui, MarkSheet& sheet);

  Tool tool_ = Tool::Brush;
  /// Until a picture is laid, one that stands out against sand.
  static constexpr Colour firstColour = 0x24468C;
  Colour colour_ = firstColour;
  /// In hundredths of the frame.
  float brushWidth_ = 5;
  std::optional<glm::vec2> lastPlace_;
  bool startsTyping_ = false;
  Lettering lettering_;
};

}  // namespace scree
