// Reading the file that a command was given.
#include <cstdio>

#include "engine/formats/sniff.hpp"
#include "game/cli/commands.hpp"

namespace scree::cli {

void tell(std::string_view message) {
  const std::string line = std::string(message) + '\n';
  // With standard error gone, there is nowhere left to report a failure.
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

std::string messageFor(const NoEndInSight& stop, const Input& input) {
  return input.name() + ": " + stop.what() + "; a greater --patience waits longer";
}

bool Input::isContest(std::string_view text) const {
  return !isCode() && detail::sniff(name(), text).content == detail::Content::Contest;
}

Contest Input::contest(std::string_view text) const {
  Contest parsed = parseContest(text, name(), kind_);
  if (parsed.kindAssumed)
    tell(name() + ": the grid has only dots, so it is read as rocks; --as minerals says otherwise");
  return parsed;
}

Level Input::level(std::string_view text) const {
  const bool ofAContest = isContest(text);
  Level level = ofAContest ? levelOf(contest(text)) : parse(text, kind_);
  if (ofAContest && isFile()) level.title = std::filesystem::path(name()).stem().string();
  level.patience = patience_;
  return level;
}

}  // namespace scree::cli
