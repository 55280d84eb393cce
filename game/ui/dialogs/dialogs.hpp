// The contents of the small dialogs. Each has a file of its own, and takes only what it uses.
#pragma once

#include "engine/world/material.hpp"
#include "game/ui/widgets/texture.hpp"
#include "game/ui/widgets/widgets.hpp"
#include "game/work/job.hpp"

namespace scree {

class Documents;
class Game;
class Grid;
class Stamps;

void drawHelp(Ui& ui, const KeyChoices& choices);
/// The same list, to change its keys.
void drawKeys(Ui& ui, KeyChoices& choices);
void drawSettings(Ui& ui, Settings& settings, const std::filesystem::path& dataFolder);
void drawWorldSettings(Ui& ui, Game& game);

/// It remembers its numbers from one showing to the next.
class NewWorldDialog {
 public:
  void draw(Ui& ui, Documents& documents);

 private:
  Size size_{256, 132};
  int terrain_ = 0;
  int seed_ = 1;
  Pieces pieces_ = Pieces::Tumble;
};

/// The player's stamps, to take one up or remove it.
class StampsDialog {
 public:
  /// Returns the cells of a stamp once it is chosen.
  std::shared_ptr<const Grid> draw(Ui& ui, Stamps& store);

 private:
  /// Kept past a stamp's removal, since the frame that removes it has yet to be drawn.
  std::map<std::filesystem::path, Texture> sketches_;
  /// The one whose bin has been pressed once.
  std::filesystem::path toRemove_;
};

/// Walks the file system, to open a file or to name one.
class FilePicker {
 public:
  enum class Shows : bool { Everything, Pictures };

  explicit FilePicker(Shows shows = Shows::Everything);

  /// Each returns a file once the player has settled on it.
  std::optional<std::filesystem::path> drawForOpening(Ui& ui);
  std::optional<std::filesystem::path> drawForAPicture(Ui& ui) { return drawListing(ui, 0); }
  std::optional<std::filesystem::path> drawForSaving(Ui& ui, std::string_view title);
  bool retitles() const { return retitles_; }

 private:
  struct Entry {
    std::filesystem::path path;
    bool folder = false;
  };

  void enter(const std::filesystem::path& folder);
  std::optional<std::filesystem::path> drawListing(Ui& ui, float reserved);

  Shows shows_;
  std::filesystem::path folder_;
  std::string typedPath_;
  std::string name_;
  bool retitles_ = true;
  std::vector<Entry> entries_;
  Stopwatch sinceListed_;
};

}  // namespace scree
