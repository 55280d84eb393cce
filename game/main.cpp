// scree: its arguments, its folders and its exit status.
#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>

#include "engine/formats/files.hpp"
#include "engine/formats/grid_text.hpp"
#include "game/app/app.hpp"

namespace scree {
namespace {

/// A data folder that cannot be made is no reason not to play: each failed write is reported.
Folders findFolders() {
  const std::filesystem::path data = platform::dataFolder();
  std::error_code unwritable;
  std::filesystem::create_directories(data, unwritable);
  const std::unique_ptr<char, void (*)(void*)> programs(SDL_GetBasePath(), SDL_free);
  return {std::filesystem::path(programs ? programs.get() : "") / SCREE_LEVELS, data};
}

/// Writes the notices that last to standard error. Returns whether any is of a failure.
bool report(const Notices& notices) {
  bool failed = false;
  for (const Notice& notice : notices.list()) {
    if (notice.lasts()) std::cerr << notice.text << '\n';
    failed |= notice.kind == Notice::Kind::Problem;
  }
  return failed;
}

/// Xlib calls exit() when the display goes away, as at a logout.
Workspace* unsaved = nullptr;

void rescue() {
  Workspace* const workspace = std::exchange(unsaved, nullptr);
  if (workspace == nullptr) return;
  workspace->notices.clear();
  workspace->rescue();
  report(workspace->notices);
}

void playIn(Window& window, App& app, bool printOnExit) {
  Workspace& workspace = app.workspace();
  bool reported = false;
  const auto turn = [&] {
    const bool goesOn = app.turn();
    if (workspace.state().opened && !std::exchange(reported, true)) report(workspace.notices);
    return goesOn;
  };
  platform::runLoop(turn, [&] { app.rest(); });

  window.hide();
  // A script that types ahead wants the world that its keys lead to.
  if (printOnExit && !workspace.game.progress()) workspace.game.finish();
  // The window has gone, so a failure to save can only be told here.
  workspace.notices.clear();
  workspace.close();
  unsaved = nullptr;
  const bool failed = report(workspace.notices);
  if (printOnExit && workspace.state().opened) {
    workspace.game.world().playback.catchUp();
    printGrid(workspace.game.stage().withoutWhatIsInTheAir(),
              workspace.state().level.world->alphabet, writeStandardOutput);
  }
  if (failed) throw std::runtime_error("not everything was saved");
}

int complain(const std::exception& error) {
  const char* const cause = causeOf(error);
  std::cerr << "scree: " << cause << '\n';
  // Started by a double click on Windows, it has nowhere to write.
  if (!std::cerr) SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Scree", cause, nullptr);
  return 1;
}

[[noreturn]] void play(const std::string& argument, bool printOnExit) {
  platform::askedToEnd();
  Window window;
  App app(window, findFolders(), argument, printOnExit);
  unsaved = &app.workspace();
  static_cast<void>(std::atexit(rescue));
  // Given back when memory runs out, to leave room for the last autosave.
  ZeroedBuffer<char> reserve(std::size_t{96} << 20, Use::Sparse);
  int status = 0;
  try {
    playIn(window, app, printOnExit);
  } catch (const std::exception& error) {
    reserve = {};
    status = complain(error);
  }
  rescue();
  // Cancelled work may be stuck in a library or on a disk, so it is not waited for.
  std::_Exit(status);
}

int run(int argumentCount, char** arguments) {
  CLI::App app("A falling-sand game that is exact, instant and rewindable. F1 lists its controls.",
               "scree");
  app.set_version_flag("--version", "scree " SCREE_VERSION);
  // On Windows too, what begins with a slash is a path.
  app.allow_windows_style_options(false);
  std::string file;
  bool printOnExit = false;
  app.add_option("FILE", file,
                 "A level, a contest file, a share code or a picture; - is standard input");
  app.add_flag("--print-on-exit", printOnExit,
               "On quitting, print the world without what is in the air");
  try {
    app.parse(argumentCount, arguments);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) != 0) return 2;
    if (!std::cout.flush()) throw FileError("cannot write standard output");
    return 0;
  }
  play(file, printOnExit);
}

}  // namespace
}  // namespace scree

int main(int argumentCount, char** arguments) {
  scree::platform::surviveFailedWrites();
  try {
    scree::platform::speakUtf8(argumentCount, arguments);
    return scree::run(argumentCount, arguments);
  } catch (const std::exception& error) {
    return scree::complain(error);
  }
}
