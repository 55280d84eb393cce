// scree-cli: its arguments, and its exit status.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "engine/platform/system.hpp"
#include "game/cli/commands.hpp"

namespace scree::cli {
namespace {

constexpr int badInput = 1;
constexpr int wrongCall = 2;

/// What the arguments said.
struct Call {
  Input input() const { return {file, kind, patience}; }

  std::string file;
  std::optional<ContestKind> kind;
  bool slow = false;
  int patience = usualPatience;
  std::vector<std::string> paths;
  SolveOptions solving;
  ConvertOptions converting;
  DyeOptions dyeing;
  std::string date;
  RenderOptions rendering;
};

constexpr const char* otherInputs = "; - is standard input, and a share code may stand for a file";

void addInput(CLI::App& command, Call& call) {
  command
      .add_option("FILE", call.file,
                  std::string("A level, a contest file or a share code") + otherInputs)
      ->required();
  const auto setKind = [&call](const std::string& name) {
    call.kind = name == "minerals" ? ContestKind::Minerals : ContestKind::Rocks;
  };
  command.add_option_function<std::string>("--as", setKind, "The kind of a contest file")
      ->transform(CLI::IsMember({"minerals", "rocks"}, CLI::ignore_case));
}

/// NaN passes every check of a range, since it is neither less nor more than anything.
std::string refuseNan(const std::string& text) {
  return std::isnan(std::strtod(text.c_str(), nullptr)) ? text + " is not a number" : "";
}

void addPatience(CLI::App& command, Call& call) {
  command
      .add_option("--patience", call.patience,
                  "How long to wait for taps or a pour that neither end nor repeat, where 1 is as "
                  "long as the game does (" +
                      std::to_string(usualPatience) + ")")
      ->check(CLI::Range(1, 1'000'000));
}

void defineSkip(CLI::App& command, Call& call) {
  addInput(command, call);
  addPatience(command, call);
  command.add_flag("--slow", call.slow, "Go cell by cell, with no fast path");
}

void defineCheck(CLI::App& command, Call& call) {
  command.add_option("FILE", call.paths, std::string("Levels") + otherInputs)->required();
  addPatience(command, call);
}

void defineSolve(CLI::App& command, Call& call) {
  command.add_option("FILE", call.file, std::string("A level with goals") + otherInputs)
      ->required();
  addPatience(command, call);
  command.add_option("--time", call.solving.seconds, "Give up after this many seconds (60)")
      ->check(refuseNan)
      ->check(CLI::PositiveNumber);
  command.add_option("--memory", call.solving.mebibytes, "Give up past this many MiB (1024)")
      ->check(CLI::PositiveNumber);
  command.add_option(
      "--random", call.solving.randomGames,
      "Also play this many games at random, within the same limits, and count the wins");
}

void defineConvert(CLI::App& command, Call& call) {
  addInput(command, call);
  command.add_option("-o,--output", call.converting.output, "The level to write (standard output)");
  std::vector<std::string> solids{"legend", "sand"};
  for (const Material& material : builtInMaterials().rows()) {
    if (isSolid(material.cell)) solids.emplace_back(material.name);
  }
  command
      .add_option("--material", call.converting.material,
                  "What a picture is made of; with legend, each colour stands for a material")
      ->transform(CLI::IsMember(solids, CLI::ignore_case));
  command.add_option("--width", call.converting.width, "Of a picture, in cells (one to a pixel)")
      ->check(CLI::Range(1, static_cast<int>(maxSide)));
  command
      .add_option("--background", call.converting.background,
                  "Of a picture (empty, if it is plain)")
      ->transform(CLI::IsMember({"empty", "keep"}, CLI::ignore_case));
  command
      .add_option("--enclosed", call.converting.enclosed,
                  "The background's colour inside a picture's shapes (empty, in a line drawing)")
      ->transform(CLI::IsMember({"empty", "keep"}, CLI::ignore_case));
}

void defineDye(CLI::App& command, Call& call) {
  addInput(command, call);
  command.add_option("PICTURE", call.dyeing.picture, "A PNG or JPEG, to stretch over the world")
      ->required();
  command.add_option("-o,--output", call.dyeing.output, "The level to write (standard output)");
  command
      .add_option("--colours", call.dyeing.colours,
                  "Use no more than this many, which makes the file smaller (all)")
      ->check(CLI::Range(1, 256));
  addPatience(command, call);
}

void defineDaily(CLI::App& command, Call& call) {
  command.add_option("DATE", call.date, "YYYY-MM-DD")->required();
}

void defineRender(CLI::App& command, Call& call) {
  addInput(command, call);
  command.add_option("-o,--output", call.rendering.output, "OUT.png or OUT.gif")
      ->required()
      ->check([](const std::string& name) {
        return lowerCase(name).ends_with(".png") || lowerCase(name).ends_with(".gif")
                   ? ""
                   : "the name must end in .png or .gif";
      });
  command.add_option("--width", call.rendering.width, "In pixels (1280 for a PNG, 640 for a GIF)")
      ->check(CLI::Range(16, 8192));
  command
      .add_option("--seconds", call.rendering.seconds, "The longest that a GIF's motion lasts (8)")
      ->check(refuseNan)
      ->check(CLI::Range(0.1, 120.0));
  addPatience(command, call);
  command.add_flag("--start", call.rendering.atStart, "Draw the PNG before anything has moved");
  command.add_flag("--solution", call.rendering.withSolution, "Play a puzzle's solution too");
}

struct Command {
  const char* name;
  const char* summary;
  void (*define)(CLI::App&, Call&);
  int (*run)(const Call&);
};

constexpr std::array<Command, 8> commands{{
    {"skip", "Print the final grid", defineSkip,
     [](const Call& call) { return runSkip(call.input(), call.slow); }},
    {"check", "Validate levels, and replay each puzzle's solution", defineCheck,
     [](const Call& call) { return runCheck(call.paths, call.patience); }},
    {"solve", "Print a puzzle's shortest solution, or the least drawing found", defineSolve,
     [](const Call& call) { return runSolve(call.input(), call.solving); }},
    {"convert", "Turn a picture, a contest file or a share code into a level", defineConvert,
     [](const Call& call) { return runConvert(call.input(), call.converting); }},
    {"daily", "Print the puzzle of a date, as a level", defineDaily,
     [](const Call& call) { return runDaily(call.date); }},
    {"dye", "Colour a level's grains and pieces so that they end as a picture", defineDye,
     [](const Call& call) { return runDye(call.input(), call.dyeing); }},
    {"materials", "Print the built-in materials and reactions, as a level writes its own",
     [](CLI::App&, Call&) {}, [](const Call&) { return runMaterials(); }},
    {"render", "Draw the result as a PNG, or the replay as a GIF", defineRender,
     [](const Call& call) { return runRender(call.input(), call.rendering); }},
}};

const Command* commandNamed(std::string_view name) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  return found == commands.end() ? nullptr : &*found;
}

int run(int argumentCount, char** arguments) {
  CLI::App app("Scree without a window: exact final states, checks, solutions and pictures.",
               "scree-cli");
  app.set_version_flag("--version", "scree-cli " SCREE_VERSION);
  // On Windows too, what begins with a slash is a path.
  app.allow_windows_style_options(false);
  app.require_subcommand(1);
  app.footer(
      "Exit status: 0 done, 1 bad input, a failed check or no end in sight, 2 a wrong call.");

  // Defining every command takes a good part of the time that a contest file does.
  Call call;
  const Command* const named = argumentCount > 1 ? commandNamed(arguments[1]) : nullptr;
  for (const Command& command : commands) {
    if (named == nullptr || named == &command)
      command.define(*app.add_subcommand(command.name, command.summary), call);
  }

  try {
    app.parse(argumentCount, arguments);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    if (app.exit(error, help) != 0) return wrongCall;
    writeStandardOutput(help.str());
    return 0;
  }
  try {
    return commandNamed(app.get_subcommands().front()->get_name())->run(call);
  } catch (const NoEndInSight& stop) {
    tell(messageFor(stop, call.input()));
    return badInput;
  }
}

}  // namespace
}  // namespace scree::cli

int main(int argumentCount, char** arguments) {
  scree::platform::surviveFailedWrites();
  try {
    scree::platform::speakUtf8(argumentCount, arguments);
    return scree::cli::run(argumentCount, arguments);
  } catch (const std::bad_alloc&) {
    scree::cli::tell("out of memory");
  } catch (const std::exception& error) {
    scree::cli::tell(error.what());
  }
  return scree::cli::badInput;
}
