#include "game/play/reading.hpp"

#include "engine/formats/argument.hpp"
#include "engine/formats/sniff.hpp"
#include "game/media/png.hpp"

namespace scree {
namespace {

std::optional<Level> asAPicture(std::string_view bytes, const std::filesystem::path& name,
                                const Pulse& pulse) {
  if (detail::sniff(name, bytes).content != detail::Content::Png) return std::nullopt;
  Level level;
  level.title = name.stem().string();
  level.grid = importPng(bytes, name.string(), pulse);
  return level;
}

}  // namespace

Level readAnyLevel(const std::filesystem::path& path, const Pulse& pulse) {
  const FileContents file = readFile(path);
  std::optional<Level> picture = asAPicture(file.text(), path, pulse);
  return picture ? std::move(*picture) : parseAny(file.text(), path);
}

Level readArgument(const std::string& argument, const Pulse& pulse) {
  const detail::Argument given(argument);
  const FileContents file = given.read();
  std::optional<Level> picture = asAPicture(file.text(), given.name(), pulse);
  return picture ? std::move(*picture) : given.parse(file.text());
}

Level readPastedText(std::string_view text, std::string_view where) {
  std::string_view words = withoutByteOrderMark(text);
  if (detail::sniff({}, text).content == detail::Content::Contest && !wholeNumber(takeWord(words)))
    throw InputError(std::string(where) + " holds no share code, level or contest input");
  return parseAny(text, "Pasted");
}

}  // namespace scree
