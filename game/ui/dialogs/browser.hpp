// Choosing a level: the sandboxes, the chapters of puzzles, any folder, and the autosaves.
#pragma once

#include <map>

#include "game/ui/dialogs/calendar.hpp"
#include "game/ui/dialogs/dialogs.hpp"

namespace scree {

class Autosave;
class Catalogue;
class Records;
struct Card;

class Browser {
 public:
  Browser(Catalogue& catalogue, const Records& records, Autosave& autosave, Documents& documents,
          Dailies& dailies)
      : catalogue_(catalogue),
        records_(records),
        autosave_(autosave),
        documents_(documents),
        calendar_(dailies) {}

  void drawTabs(Ui& ui) const;
  /// `current` is the file of the level that is open.
  void draw(Ui& ui, FilePicker& files, const std::string& current);
  void dropTextures() { thumbnails_.clear(); }

 private:
  struct Thumbnail {
    std::shared_ptr<const Card> card;
    glm::ivec2 size{};
    Texture texture;
  };

  void drawCards(Ui& ui, const std::vector<std::filesystem::path>& paths, int columns);
  void drawCard(Ui& ui, const std::filesystem::path& path, float width);
  void drawAutosave(Ui& ui, const std::filesystem::path& path, float width);
  void drawChapters(Ui& ui);
  SDL_Texture* thumbnailOf(Ui& ui, const std::filesystem::path& path,
                           const std::shared_ptr<const Card>& card, glm::ivec2 size);

  Catalogue& catalogue_;
  const Records& records_;
  Autosave& autosave_;
  Documents& documents_;
  Calendar calendar_;
  std::filesystem::path current_;
  std::map<std::filesystem::path, Thumbnail> thumbnails_;
  std::vector<std::filesystem::path> autosaves_;
  std::optional<Stopwatch> sinceListed_;
  /// Its button has been pressed once.
  std::filesystem::path toDelete_;
  /// Of the card pointed at.
  std::string description_;
  bool focusWanted_ = false;
};

}  // namespace scree
