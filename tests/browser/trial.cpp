// The least of the game that shows its frame working in a browser, with no threads: one canvas, and
// the few commands that index.html passes on.
#include <emscripten.h>
#include <fmt/format.h>
#include <cstdio>

#include "engine/formats/files.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/text.hpp"
#include "game/play/game.hpp"

// clang-format off
EM_JS(bool, takeCommand, (char* into, int room), {
  const command = trial.commands.shift();
  if (command) stringToUTF8(command, into, room);
  return !!command;
});
EM_JS(void, showFrame, (const void* pixels, int width, int height, const char* status), {
  trial.show(HEAPU32.subarray(pixels / 4, pixels / 4 + width * height), JSON.parse(UTF8ToString(status)));
});
// clang-format on
EM_JS_DEPS(trial, "$stringToUTF8,$UTF8ToString");

namespace scree {
namespace {

class Trial {
 public:
  bool turn() {
    for (std::array<char, 256> command{}; takeCommand(command.data(), command.size());)
      obey(command.data());
    const double seconds = std::min(0.1, std::exchange(sinceLastTurn_, {}).seconds());
    game_.tick(seconds);
    notices_.age(seconds);

    OpenWorld& world = game_.world();
    world.camera.setCanvas(size, {{}, size});
    world.scene.effects().advance(seconds);
    world.scene.effects().react(world.stage(), world.camera);
    const Canvas& canvas = world.scene.paint(world.stage(), world.camera);
    showFrame(canvas.row(0), size.x, size.y, status().c_str());
    return true;
  }

 private:
  static constexpr glm::ivec2 size{960, 540};

  void obey(std::string_view command) {
    const std::string_view verb = takeWord(command);
    hash_.clear();
    if (verb == "skip") game_.post(&Playthrough::skip);
    if (verb == "pause") game_.post(&Playthrough::togglePause);
    if (verb == "cancel") game_.cancel();
    if (verb == "hint") game_.world().hints.ask(game_.state());
    if (verb == "hash") hash_ = fmt::format("{:016x}", game_.stage().resting.hash());
    if (verb != "open") return;
    const auto open = [path = std::string(trimmed(command))](Playthrough& play,
                                                             const Pulse& pulse) {
      const auto read = [path](const Pulse&) { return parseLevel(readFile(path).text(), path); };
      play.open(runAbandonably(pulse, read), path);
      return Game::FileWork::Sequel();
    };
    game_.post(Game::FileWork{"Opening", open});
  }

  std::string status() const {
    const WorldState& state = game_.state();
    return fmt::format(
        R"({{"source": {:?}, "working": {}, "progress": {}, "paused": {}, "finished": {}, )"
        R"("notice": {:?}, "hash": {:?}}})",
        state.source, game_.working() || game_.world().playback.behind(),
        game_.progress().has_value(), state.paused, state.finished,
        notices_.list().empty() ? "" : notices_.list().back().text, hash_);
  }

  Notices notices_;
  Game game_{notices_};
  Stopwatch sinceLastTurn_;
  std::string hash_;
};

}  // namespace
}  // namespace scree

int main() {
  try {
    scree::platform::runLoop([trial = std::make_shared<scree::Trial>()] { return trial->turn(); },
                             {});
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 1;
  }
}
