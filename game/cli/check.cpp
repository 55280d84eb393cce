// scree-cli check: whether each file is a valid level, and each puzzle's solution wins.
#include "engine/puzzle/referee.hpp"
#include "game/cli/commands.hpp"
#include "game/cli/progress.hpp"

namespace scree::cli {
namespace {

/// Returns why the file fails, if it does.
std::optional<std::string> faultIn(const Input& input) {
  try {
    const Level level = input.level();
    if (!level.hasGoals()) return std::nullopt;
    Progress progress([&] { return "replaying " + input.name(); });
    const std::optional<std::string> fault = faultInSolution(level, progress.pulse());
    return fault ? std::optional(input.name() + ": " + *fault) : std::nullopt;
  } catch (const NoEndInSight& stop) {
    return messageFor(stop, input);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

int runCheck(const std::vector<std::string>& paths, int patience) {
  int status = 0;
  for (const std::string& path : paths) {
    const Input input{path, {}, patience};
    if (const std::optional<std::string> fault = faultIn(input)) {
      tell(*fault);
      status = 1;
    } else {
      writeStandardOutput(input.name() + ": ok\n");
    }
  }
  return status;
}

}  // namespace scree::cli
