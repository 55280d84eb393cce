// scree: its arguments, its folders and its exit status.
#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "engine/formats/files.hpp"
#include "engine/formats/grid_text.hpp"
#include "game/app/app.hpp"

namespace scree {
namespace {

/// A data folder that cannot be made is no reason not to play: each failed write is reported.
Folders findFolders() {
  const auto variable = [](const char* name) {
    const char* const value = SDL_getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  const std::filesystem::path shared = variable("XDG_DATA_HOME");
  const std::filesystem::path data =
      (shared.empty() ? variable("HOME") / ".local/share" : shared) / "scree";
  std::error_code unwritable;
  std::filesystem::create_directories(data, unwritable);
  const std::unique_ptr<char, void (*)(void*)> programs(SDL_GetBasePath(), SDL_free);
  return {std::filesystem::path(programs ? programs.get() : "") / "../share/scree/levels", data};
}

void play(const std::string& file, bool printOnExit) {
  Window window;
  App app(window, findFolders(), file);
  const Notices& notices = app.desk().notices;
  const auto report = [&] {
    for (const Notice& notice : notices.list()) {
      if (notice.kind == Notice::Kind::Problem) std::cerr << notice.text << '\n';
    }
  };
  report();
  app.run();
  // The window is closing, so a failure to save can only be told here.
  app.desk().notices.clear();
  app.desk().close();
  report();
  const Game& game = app.desk().game;
  if (printOnExit)
    printGrid(game.stage().resting, game.session().level().alphabet, writeStandardOutput);
  if (!notices.list().empty()) throw std::runtime_error("not everything was saved");
}

int run(int argumentCount, char** arguments) {
  CLI::App app("A falling-sand game that is exact, instant and rewindable. F1 lists its controls.",
               "scree");
  app.set_version_flag("--version", "scree " SCREE_VERSION);
  std::string file;
  bool printOnExit = false;
  app.add_option("FILE", file, "A level, a contest file, a share code or a PNG");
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
  return 0;
}

}  // namespace
}  // namespace scree

int main(int argumentCount, char** arguments) {
  // A closed pipe or a size limit is then a failed write, which can be reported.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  try {
    return scree::run(argumentCount, arguments);
  } catch (const std::exception& error) {
    std::cerr << "scree: " << error.what() << '\n';
    return 1;
  }
}
