// Scree in a browser. main() returns at once, and the page then calls for each frame.
#include <fmt/core.h>

#include "engine/formats/grid_text.hpp"
#include "engine/platform/page.hpp"
#include "game/app/app.hpp"

namespace scree {
namespace {

std::string jsonOf(std::string_view text) {
  std::string json;
  for (const char letter : text) {
    const bool special = letter == '"' || letter == '\\' || (letter >= 0 && letter < ' ');
    json += special ? fmt::format("\\u{:04x}", int{letter}) : std::string(1, letter);
  }
  return '"' + json + '"';
}

/// Boxes are in the page's own pixels.
std::string describe(App& app, const Window& window) {
  const glm::vec2 pixelsInAPoint = window.pixelsInAPoint();
  const auto coarseness = static_cast<float>(window.coarseness());
  const Workspace& workspace = app.workspace();
  const Game& game = workspace.game;
  const WorldState& state = game.state();
  const auto placeOf = [&](const Box& box, float scale) {
    const glm::vec2 low = glm::vec2(box.low) * scale / pixelsInAPoint;
    const glm::vec2 size = glm::vec2(box.size()) * scale / pixelsInAPoint;
    return fmt::format(R"({{"x":{},"y":{},"width":{},"height":{}}})", low.x, low.y, size.x, size.y);
  };
  std::string places =
      R"("world":)" + placeOf(workspace.camera().boxOf(state.size().bounds()), coarseness);
  for (const auto& [name, box] : app.places()) places += ',' + jsonOf(name) + ':' + placeOf(box, 1);
  const LiveEnding& ending = game.world().ending;
  std::string notices;
  for (const Notice& notice : workspace.notices.list()) notices += notice.text + '\n';
  return fmt::format(
      R"({{"opened":{},"title":{},"moves":{},"paused":{},"finished":{},"working":{},"progress":{},)"
      R"("dialog":{},"endingBehind":{},"notices":{},"places":{{{}}}}})",
      state.opened, jsonOf(state.text().title), state.moves->size(), state.paused, state.finished,
      game.working() || game.world().playback.behind(), game.progress().has_value(),
      workspace.panels.dialog != Dialog::None,
      ending.shown() != nullptr ? std::to_string(ending.framesBehind()) : "null", jsonOf(notices),
      places);
}

std::string print(const Workspace& workspace) {
  std::string text;
  printGrid(workspace.game.stage().resting, workspace.state().level.world->alphabet,
            [&](std::string_view part) { text += part; });
  return text;
}

void play() {
  platform::Page& page = *platform::page();
  static Window window;
  static App app(window, {"/levels", platform::dataFolder()}, page.linkedCode());
  page.answerWith({.hear = postPageEvent,
                   .keepWork = [] { app.workspace().keepWork(); },
                   .describe = [] { return describe(app, window); },
                   .print = [] { return print(app.workspace()); }});
  const auto turn = [&page, revealed = false]() mutable {
    try {
      app.turn();
      if (!std::exchange(revealed, true)) page.reveal();
      return true;
    } catch (const std::exception& error) {
      page.fail(causeOf(error));
    }
    app.workspace().rescue();
    return false;
  };
  platform::runLoop(turn, {});
}

}  // namespace
}  // namespace scree

int main() {
  try {
    scree::play();
  } catch (const std::exception& error) {
    scree::platform::page()->fail(scree::causeOf(error));
  }
}
