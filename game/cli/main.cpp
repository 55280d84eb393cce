// scree-cli: its arguments, and its exit status.
#include <CLI/CLI.hpp>
#include <csignal>
#include <sstream>

#include "game/cli/commands.hpp"

namespace scree::cli {
namespace {

constexpr int badInput = 1;
constexpr int wrongCall = 2;

void addInput(CLI::App& command, Input& input, const std::string& what) {
  command.add_option("FILE", input.path, what + "; - is standard input")->required();
  const auto setKind = [&input](const std::string& name) {
    input.kind = name == "minerals" ? ContestKind::Minerals : ContestKind::Rocks;
  };
  command.add_option_function<std::string>("--as", setKind, "The kind of a contest file")
      ->transform(CLI::IsMember({"minerals", "rocks"}, CLI::ignore_case));
}

int run(int argumentCount, char** arguments) {
  CLI::App app("Scree without a window: exact final states, checks, solutions and pictures.",
               "scree-cli");
  app.set_version_flag("--version", "scree-cli " SCREE_VERSION);
  app.require_subcommand(1);
  app.footer("Exit status: 0 done, 1 bad input or a failed check, 2 a wrong call.");
  Input input;

  bool slow = false;
  CLI::App& skip = *app.add_subcommand("skip", "Print the final grid");
  addInput(skip, input, "A level (*.toml), a contest file or a share code");
  skip.add_flag("--slow", slow, "Go cell by cell, with no fast path");

  std::vector<std::string> paths;
  CLI::App& check =
      *app.add_subcommand("check", "Validate levels, and replay each puzzle's solution");
  check.add_option("FILE", paths, "Levels")->required();

  SolveOptions solving;
  CLI::App& solve = *app.add_subcommand("solve", "Print a puzzle's shortest solution");
  solve.add_option("FILE", input.path, "A level with goals")->required();
  solve.add_option("--time", solving.seconds, "Give up after this many seconds (60)")
      ->check(CLI::PositiveNumber);
  solve.add_option("--memory", solving.mebibytes, "Give up past this many MiB (1024)")
      ->check(CLI::PositiveNumber);
  solve.add_option("--random", solving.randomGames,
                   "Also play this many games at random, and count the wins");

  std::string output = "-";
  CLI::App& convert =
      *app.add_subcommand("convert", "Turn a contest file or a share code into a level");
  addInput(convert, input, "A contest file, a file that holds a share code, or the code itself");
  convert.add_option("-o,--output", output, "The level to write (standard output)");

  RenderOptions rendering;
  CLI::App& render =
      *app.add_subcommand("render", "Draw the result as a PNG, or the replay as a GIF");
  addInput(render, input, "A level, a contest file or a share code");
  render.add_option("-o,--output", rendering.output, "OUT.png or OUT.gif")
      ->required()
      ->check([](const std::string& name) {
        return lowerCase(name).ends_with(".png") || lowerCase(name).ends_with(".gif")
                   ? ""
                   : "the name must end in .png or .gif";
      });
  render.add_option("--width", rendering.width, "In pixels (1280 for a PNG, 640 for a GIF)")
      ->check(CLI::Range(16, 8192));
  render.add_option("--seconds", rendering.seconds, "The longest that a GIF's motion lasts (8)")
      ->check(CLI::Range(0.1, 120.0));
  render.add_flag("--start", rendering.atStart, "Draw the PNG before anything has moved");
  render.add_flag("--solution", rendering.withSolution, "Play a puzzle's solution too");

  try {
    app.parse(argumentCount, arguments);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    if (app.exit(error, help) != 0) return wrongCall;
    writeStandardOutput(help.str());
    return 0;
  }
  if (skip) return runSkip(input, slow);
  if (check) return runCheck(paths);
  if (solve) return runSolve(input, solving);
  if (render) return runRender(input, rendering);
  return runConvert(input, output);
}

}  // namespace
}  // namespace scree::cli

int main(int argumentCount, char** arguments) {
  // A closed pipe or a size limit is then a failed write, with a message and status 1.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  try {
    return scree::cli::run(argumentCount, arguments);
  } catch (const std::bad_alloc&) {
    scree::cli::tell("out of memory");
  } catch (const std::exception& error) {
    scree::cli::tell(error.what());
  }
  return scree::cli::badInput;
}
