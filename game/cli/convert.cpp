// scree-cli convert: a contest file or a share code as a level file.
#include "engine/formats/level_file.hpp"
#include "game/cli/commands.hpp"

namespace scree::cli {

int runConvert(const Input& input, const std::string& output) {
  const std::string text = formatLevel(input.level());
  if (output == "-") {
    writeStandardOutput(text);
  } else {
    writeFile(output, text);
  }
  return 0;
}

}  // namespace scree::cli
