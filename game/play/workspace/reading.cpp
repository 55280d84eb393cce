#include "game/play/workspace/reading.hpp"

#include "engine/formats/argument.hpp"
#include "engine/formats/sniff.hpp"
#include "game/media/decoding.hpp"

namespace scree {
namespace {

bool isPicture(std::string_view bytes) {
  return detail::sniff({}, bytes.substr(0, 8)).content == detail::Content::Picture;
}

Reading readPicture(std::string_view bytes, const std::filesystem::path& name) {
  Reading reading{{}, std::make_shared<Canvas>(decodePicture(bytes, name.string()))};
  reading.level.title = name.stem().string();
  reading.choice = suggestionFor(*reading.picture);
  return reading;
}

}  // namespace

Reading readAnyFile(const std::filesystem::path& path) {
  const FileContents file = readFile(path);
  return isPicture(file.text()) ? readPicture(file.text(), path)
                                : Reading{parseAny(file.text(), path)};
}

Reading readArgument(const std::string& argument) {
  const detail::Argument given(argument);
  const FileContents file = given.read();
  return isPicture(file.text()) ? readPicture(file.text(), given.name())
                                : Reading{given.parse(file.text())};
}

Reading readPasted(std::string_view bytes, std::string_view where) {
  if (isPicture(bytes)) return readPicture(bytes, "Pasted picture");
  std::string_view words = withoutByteOrderMark(bytes);
  if (words.empty()) throw InputError(std::string(where) + " holds no text or picture");
  // A file manager copies a file as its path.
  constexpr std::size_t longestPath = 4096;
  const std::filesystem::path path = words.size() < longestPath ? trimmed(words) : "";
  std::error_code unknown;
  if (path.has_root_directory() && std::filesystem::is_regular_file(path, unknown))
    return readAnyFile(path);
  if (detail::sniff({}, bytes).content == detail::Content::Contest && !wholeNumber(takeWord(words)))
    throw InputError(std::string(where) + " holds no share code, level or contest input");
  return {parseAny(bytes, "Pasted")};
}

}  // namespace scree
