// The contents of the small dialogs. Each has a file of its own, and takes only what it uses.
#pragma once

#include "game/ui/widgets/widgets.hpp"

namespace scree {

class Documents;

void drawHelp(Ui& ui, const KeyChoices& choices);
/// The same list, to change its keys.
void drawKeys(Ui& ui, KeyChoices& choices);
void drawSettings(Ui& ui, Settings& settings, const std::filesystem::path& dataFolder);

/// It remembers its numbers from one showing to the next.
class NewWorldDialog {
 public:
  void draw(Ui& ui, Documents& documents);

 private:
  Size size_{256, 132};
  int terrain_ = 0;
  int seed_ = 1;
};

}  // namespace scree
