// scree-cli dye: a level, coloured so that it ends as a picture.
#include <fmt/format.h>

#include "engine/formats/level_file.hpp"
#include "engine/formats/text.hpp"
#include "game/cli/commands.hpp"
#include "game/cli/progress.hpp"
#include "game/media/decoding.hpp"
#include "game/media/ending.hpp"

namespace scree::cli {
namespace {

Ending endingOf(const Input& input) {
  Level level = input.level();
  Progress progress([] { return "following the grains"; });
  try {
    return Ending(std::move(level), progress.pulse());
  } catch (const InputError& error) {
    throw InputError(input.name() + ": " + error.what());
  }
}

Canvas pictureFor(const Input& input, const std::string& name) {
  if (name != "-") return decodePicture(readFile(name).text(), name);
  if (!input.isFile() && !input.isCode())
    throw InputError("the level and the picture cannot both come from standard input");
  return decodePicture(readStandardInput().text(), "standard input");
}

}  // namespace

int runDye(const Input& input, const DyeOptions& options) {
  const Canvas picture = pictureFor(input, options.picture);
  const Ending ending = endingOf(input);
  DyeLayer dyes(ending.level().grid.bounds());
  dyes.stretch(picture, static_cast<std::size_t>(options.colours));
  const std::string text = formatLevel(ending.painted(dyes));
  if (options.output == "-") {
    writeStandardOutput(text);
  } else {
    writeFile(options.output, text);
  }
  if (ending.cellsLeftOut() > 0)
    tell(fmt::format("{}: {} could not be painted, being hardened lava or from an endless source",
                     input.name(), counted(ending.cellsLeftOut(), "cell")));
  return 0;
}

}  // namespace scree::cli
