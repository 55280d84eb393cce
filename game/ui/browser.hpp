// Choosing a level: the sandboxes, the chapters of puzzles, any folder, and the autosaves.
#pragma once

#include <map>

#include "game/ui/file_picker.hpp"
#include "game/ui/texture.hpp"

namespace scree {

class Browser {
 public:
  void drawTabs(Ui& ui) const;
  void draw(Ui& ui, FilePicker& files);

 private:
  struct Thumbnail {
    std::shared_ptr<const Card> card;
    glm::ivec2 size{};
    Texture texture;
  };

  void drawCards(Ui& ui, const std::vector<std::filesystem::path>& paths, int columns);
  void drawCard(Ui& ui, const std::filesystem::path& path, float width);
  void drawAutosave(Ui& ui, const std::filesystem::path& path, float width);
  void remove(Workspace& workspace, const std::filesystem::path& path);
  void drawChapters(Ui& ui);
  SDL_Texture* thumbnailOf(Ui& ui, const std::filesystem::path& path,
                           const std::shared_ptr<const Card>& card, glm::ivec2 size);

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
