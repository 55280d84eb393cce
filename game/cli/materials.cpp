// scree-cli materials: the built-in rows, as a level would write them.
#include "engine/formats/files.hpp"
#include "engine/formats/level_file.hpp"
#include "game/cli/commands.hpp"

namespace scree::cli {

int runMaterials() {
  writeStandardOutput(formatBuiltInMaterials());
  return 0;
}

}  // namespace scree::cli
