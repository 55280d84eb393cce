#include "engine/formats/load.hpp"

#include <fmt/format.h>

#include "engine/formats/level_file.hpp"
#include "engine/formats/packing.hpp"
#include "engine/formats/share_code.hpp"
#include "engine/formats/sniff.hpp"

namespace scree {
namespace {

using detail::Content;

Level readShareCode(std::string_view text, const std::string& file) {
  try {
    return decodeShareCode(text);
  } catch (const NewerFormatError& error) {
    throw NewerFormatError(file + ": " + error.what());
  } catch (const InputError& error) {
    throw InputError(file + ": " + error.what());
  }
}

Level parseText(std::string_view text, const std::filesystem::path& name, const std::string& file,
                std::optional<ContestKind> kind) {
  const detail::Sniffed found = detail::sniff(name, text);
  switch (found.content) {
    case Content::Level:
      return parseLevel(text, file);
    case Content::ShareCode:
      return readShareCode(text, file);
    case Content::Contest:
      return levelOf(parseContest(text, file, kind));
    case Content::Picture:
      throw InputError(fmt::format("{}: this is {}; 'scree-cli convert' makes a level of it", file,
                                   found.description));
    case Content::OtherPicture:
      throw InputError(
          fmt::format("{}: this is {}; save it as a PNG or a JPEG, which Scree can read", file,
                      found.description));
    case Content::Packed:
    case Content::Foreign:
      break;
  }
  throw InputError(fmt::format("{}: this is {}; it is no level, share code or contest file", file,
                               found.description));
}

}  // namespace

FileKind kindOf(const std::filesystem::path& name, std::string_view text) {
  const Content content = detail::sniff(name, text).content;
  if (content == Content::ShareCode) return FileKind::ShareCode;
  return content == Content::Level || content == Content::Packed ||
                 lowerCase(name.string()).ends_with(".toml")
             ? FileKind::Level
             : FileKind::Contest;
}

Level parseAny(std::string_view text, const std::filesystem::path& name,
               std::optional<ContestKind> kind) {
  const std::optional<FileContents> unpacked = detail::unpackedFile(text, name.string());
  const std::filesystem::path inner = unpacked && name.extension() == ".gz" ? name.stem() : name;
  Level level = parseText(unpacked ? unpacked->text() : text, inner, name.string(), kind);
  if (level.title.empty()) level.title = inner.stem().string();
  return level;
}

Level loadLevel(const std::filesystem::path& path, std::optional<ContestKind> kind) {
  return parseAny(readFile(path).text(), path, kind);
}

std::optional<FileContents> detail::unpackedFile(std::string_view bytes, const std::string& file) {
  if (sniff({}, bytes.substr(0, 2)).content != Content::Packed) return std::nullopt;
  std::size_t produced = 0;
  if (std::optional<FileContents> text = unpack(bytes, Packing::Gzip, maxFileBytes, produced))
    return text;
  throw InputError(file + (produced > maxFileBytes
                               ? ": the file expands past the limit of 256 MiB"
                               : ": the compressed file is damaged or incomplete"));
}

}  // namespace scree
