// A desk with no window, and its own data folder.
#pragma once

#include <gmock/gmock.h>

#include "game/input/commands.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/worlds.hpp"

namespace scree {

inline constexpr const char* shippedLevels = SCREE_SOURCE_DIR "/assets/levels";

class Table : public Host {
 public:
  explicit Table(const TempFolder& data, const std::filesystem::path& file = {})
      : desk(*this, {shippedLevels, data.path()}, file) {}

  void run(Action action) {
    commandFor(action).run(desk);
    desk.tick(0);
  }
  void watch() {
    do {
      desk.tick(0.05);
    } while (desk.busy());
  }
  void drag(Point from, Point to, Grip grip = {}) {
    desk.hand.pointTo(from);
    desk.hand.press(grip);
    desk.hand.pointTo(to);
    desk.hand.release();
    watch();
  }
  void click(Point cell) { drag(cell, cell); }

  const Grid& shown() const { return desk.game.stage().resting; }
  std::string moves() const { return formatMoves(desk.game.session().moves(), shown().size()); }
  std::string told() const {
    std::string all;
    for (const Notice& notice : desk.notices.list()) all += notice.text + '\n';
    return all;
  }

  void quit() override { desk.close(); }
  std::string clipboard() override { return copied; }
  bool setClipboard(const std::string& text) override {
    copied = text;
    return true;
  }
  const Canvas& picture() override { return picture_; }
  void keepAlive() override {
    if (cancels) throw Cancelled();
  }

  std::string copied;
  bool cancels = false;
  Desk desk;

 private:
  Canvas picture_{{4, 4}};
};

inline std::filesystem::path writeLevel(const TempFolder& folder, const std::string& rows,
                                        const std::string& moves = "") {
  return folder.write("level.toml", formatLevel(levelOf(rows, moves)));
}

}  // namespace scree
