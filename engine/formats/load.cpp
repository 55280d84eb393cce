#include "engine/formats/load.hpp"

#include "engine/formats/files.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/share_code.hpp"

namespace scree {
namespace {

Level readShareCode(std::string_view text, const std::string& file) {
  try {
    return decodeShareCode(text);
  } catch (const NewerFormatError& error) {
    throw NewerFormatError(file + ": " + error.what());
  } catch (const InputError& error) {
    throw InputError(file + ": " + error.what());
  }
}

}  // namespace

FileKind kindOf(const std::filesystem::path& name, std::string_view text) {
  if (lowerCase(name.native()).ends_with(".toml")) return FileKind::Level;
  return isShareCode(text) ? FileKind::ShareCode : FileKind::Contest;
}

Level parseAny(std::string_view text, const std::filesystem::path& name,
               std::optional<ContestKind> kind) {
  const FileKind found = kindOf(name, text);
  Level level = found == FileKind::Level       ? parseLevel(text, name.native())
                : found == FileKind::ShareCode ? readShareCode(text, name)
                                               : levelOf(parseContest(text, name.native(), kind));
  if (level.title.empty()) level.title = name.stem();
  return level;
}

Level loadLevel(const std::filesystem::path& path, std::optional<ContestKind> kind) {
  return parseAny(readFile(path).text(), path, kind);
}

}  // namespace scree
