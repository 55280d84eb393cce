// Reading the file that a command was given.
#include <cstdio>

#include "engine/formats/share_code.hpp"
#include "game/cli/commands.hpp"

namespace scree::cli {

void tell(std::string_view message) {
  const std::string line = std::string(message) + '\n';
  // With standard error gone, there is nowhere left to report a failure.
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

Contest Input::contest(std::string_view text) const {
  Contest parsed = parseContest(text, name(), kind);
  if (parsed.kindAssumed)
    tell(name() + ": the grid has only dots, so it is read as rocks; --as minerals says otherwise");
  return parsed;
}

Level Input::level() const {
  // A code may be given in place of a file's name.
  if (isShareCode(path) && path.find(':') != std::string::npos) return decodeShareCode(path);
  return level(read().text());
}

Level Input::level(std::string_view text) const {
  if (kindOf(path, text) != FileKind::Contest) return parseAny(text, name());
  Level level = levelOf(contest(text));
  if (path != "-") level.title = std::filesystem::path(path).stem();
  return level;
}

}  // namespace scree::cli
