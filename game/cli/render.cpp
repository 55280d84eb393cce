// scree-cli render: the result as a PNG, or the replay as a GIF.
#include "game/cli/commands.hpp"
#include "game/cli/progress.hpp"
#include "game/media/pictures.hpp"
#include "game/media/png.hpp"
#include "game/playback/seeking/replay.hpp"

namespace scree::cli {

int runRender(const Input& input, const RenderOptions& options) {
  Level level = input.level();
  if (options.withSolution) {
    if (!level.puzzle || level.puzzle->solution.empty())
      throw InputError(input.name() + ": the level has no solution to play");
    const std::vector<Move> solution = level.puzzle->solution;
    level = withMovesQueued(std::move(level), solution);
  }
  const bool gif = lowerCase(options.output).ends_with(".gif");
  const glm::ivec2 size = pictureSize(level.grid.size(), options.width > 0 ? options.width
                                                         : gif             ? 640
                                                                           : 1280);
  const Position position = options.atStart ? Position{} : Position{std::ssize(level.moves), 0};
  Progress progress([] { return "drawing"; });
  writeFile(options.output, gif ? replayOf(level, size, options.seconds, progress.pulse())
                                : encodePng(pictureOf(level, position, size, progress.pulse())));
  return 0;
}

}  // namespace scree::cli
