// scree-skip-notice: skips the level on standard input as the game does, with tints and history,
// and prints what the game would tell the player. The browser's benchmark compares its own with
// this.
#include <iostream>

#include "engine/formats/files.hpp"
#include "engine/formats/level_file.hpp"
#include "game/play/frames/game.hpp"
#include "game/play/worker/playthrough.hpp"

int main() try {
  using namespace scree;
  Notices notices;
  Game game(notices);
  const auto open = [](Playthrough& play, const Pulse&) {
    play.history().open(parseLevel(readStandardInput().text(), "standard input"));
    return FollowUp();
  };
  game.post(FileWork{"Opening", open});
  game.post(&Playthrough::skip);
  game.finish();
  for (const Notice& notice : notices.list()) std::cout << notice.text << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
