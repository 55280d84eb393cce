// The game with no window, and its own data folder.
#pragma once

#include <gmock/gmock.h>

#include "game/input/keymap.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/worlds.hpp"

namespace scree {

inline constexpr const char* shippedLevels = SCREE_SOURCE_DIR "/assets/levels";

/// Each call but ask() returns once the game has done what it asked.
class Table : public Host {
 public:
  explicit Table(const TempFolder& data, const std::filesystem::path& file = {})
      : workspace(*this, {shippedLevels, data.path()}, file) {
    game.finish();
  }
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  ~Table() override {
    game.stop();
    workspace.documents.cancelReplay();
    workspace.writes.flush();
  }

  void ask(Action action) { commandFor(action).run(workspace); }
  void tick(double seconds) {
    game.finish();
    workspace.tick(seconds);
    game.finish();
  }
  void run(Action action) {
    ask(action);
    tick(0);
  }
  void play(Game::Command command) {
    game.post(std::move(command));
    tick(0);
  }
  void open(const std::filesystem::path& path) {
    workspace.documents.open(path);
    watch();
  }
  void save(const std::filesystem::path& path) {
    workspace.documents.save(path);
    tick(0);
  }
  void watch() {
    do {
      tick(0.05);
    } while (workspace.busy());
  }
  /// Frames go by until the progress bar shows.
  void awaitProgress() {
    while (!game.progress()) {
      workspace.tick(0.01);
      ASSERT_TRUE(game.busy());
    }
  }
  /// Lets the autosave that is due be written.
  void autosave() {
    workspace.writes.flush();
    workspace.autosave.tick(60);
    workspace.writes.flush();
  }
  void drag(Point from, Point to) {
    toolbox.pointTo(from);
    toolbox.press({});
    toolbox.pointTo(to);
    toolbox.release();
    watch();
  }
  void click(Point cell) { drag(cell, cell); }
  void paint(Cell material, Point cell) {
    commandFor(brushOf(material)).run(workspace);
    click(cell);
  }

  const WorldState& state() const { return game.state(); }
  const Grid& shown() const { return game.stage().resting; }
  std::string moves() const { return formatMoves(*state().moves, shown().size()); }
  std::string told() const {
    std::string all;
    for (const Notice& notice : workspace.notices.list()) all += notice.text + '\n';
    return all;
  }

  void quit() override { workspace.close(); }
  std::string clipboard() override { return copied; }
  std::function<std::string()> bulkyClipboard() override {
    return [bytes = copiedPicture] { return bytes; };
  }
  bool setClipboard(const std::string& text) override {
    copied = text;
    return true;
  }
  const Canvas& picture() override { return picture_; }

  std::string copied;
  std::string copiedPicture;
  Workspace workspace;
  Game& game = workspace.game;
  Toolbox& toolbox = workspace.toolbox;

 private:
  Canvas picture_{{4, 4}};
};

inline std::filesystem::path writeLevel(const TempFolder& folder, const std::string& rows,
                                        const std::string& moves = "") {
  return folder.write("level.toml", formatLevel(levelOf(rows, moves)));
}

/// A level whose first settling takes seconds.
inline Level slowLevel() {
  Level level;
  level.grid = slurryGrid({1024, 1024});
  return level;
}

}  // namespace scree
