// The game with no window, and its own data folder.
#pragma once

#include <gmock/gmock.h>

#include "game/input/keymap.hpp"
#include "game/play/worker/playthrough.hpp"
#include "game/play/workspace/workspace.hpp"
#include "game/playback/edits/catching.hpp"
#include "game/playback/edits/hand.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/worlds.hpp"

namespace scree {

inline constexpr const char* shippedLevels = SCREE_SOURCE_DIR "/assets/levels";
inline constexpr const char* faults = SCREE_SOURCE_DIR "/tests/faults/";

/// Each call but ask() returns once the game has done what it asked.
class Table : public Host {
 public:
  explicit Table(const TempFolder& data, const std::filesystem::path& file = {},
                 const std::optional<std::string>& tab = {})
      : workspace(*this, {shippedLevels, data.path()}, file, false, tab) {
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
  void write(const std::filesystem::path& path, Documents::Version version,
             Documents::Title title = Documents::Title::Kept) {
    workspace.documents.write(path, version, title);
    tick(0);
  }
  void save(const std::filesystem::path& path) { write(path, Documents::Version::Save); }
  void watch() {
    do {
      tick(0.05);
    } while (workspace.busy());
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
  void draw(Cell material, BrushForm form, Point from, Point to) {
    toolbox.choose(brushOf(material));
    toolbox.form = form;
    drag(from, to);
  }
  void select(const Rect& area) {
    toolbox.choose(toolOf(ToolKind::Select));
    drag(area.low, area.high);
  }
  /// Lets that many seconds of play go by, and pauses.
  void pauseAfter(double seconds) {
    for (int frames = static_cast<int>(seconds * 30); frames > 0; --frames) tick(1.0 / 30);
    play([](Playthrough& play) { play.setPaused(true); });
  }
  void paint(Cell material, Point cell) {
    commandFor(brushOf(material))->run(workspace);
    click(cell);
  }

  const WorldState& state() const { return game.state(); }
  const Grid& shown() const { return game.stage().resting; }
  /// All that is shown, with what is moving in its nearest cells.
  Grid everything() {
    const auto keyframe = std::make_shared<std::shared_ptr<const Keyframe>>();
    play([keyframe](Playthrough& play) { *keyframe = play.keyframeInMotion(); });
    return *keyframe ? cellsIn(**keyframe, shown().bounds()) : shown();
  }
  std::string moves() const {
    return formatMoves(*state().moves, shown().size(), state().materials());
  }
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

inline std::filesystem::path writeBlank(const TempFolder& folder, Size size,
                                        const std::string& moves = "") {
  Level level;
  level.grid = Grid(size);
  level.moves = movesOf(moves, level.grid);
  return folder.write("level.toml", formatLevel(level));
}

}  // namespace scree
