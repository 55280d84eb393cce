#include "engine/formats/share_code.hpp"

#include <fmt/format.h>

#include "engine/formats/code_search.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/packing.hpp"
#include "engine/formats/text.hpp"

namespace scree {
namespace {

constexpr std::string_view prefix = "scree";
constexpr int codeVersion = 1;

}  // namespace

std::string encodeShareCode(const Level& level, const Pulse& pulse) {
  detail::Packer packer(detail::Packing::Zlib);
  std::size_t length = 0;
  detail::printLevel(level, [&](std::string_view text) {
    length += text.size();
    packer.add(text);
    if (pulse) pulse();
  });
  return fmt::format("{}{}:{}:{}", prefix, codeVersion, length, detail::toBase64(packer.finish()));
}

bool isShareCode(std::string_view text) {
  return lowerCase(trimmed(withoutByteOrderMark(text)).substr(0, prefix.size())) == prefix;
}

Level decodeShareCode(std::string_view text) {
  std::optional<FileContents> file;
  bool found = isShareCode(text);
  bool newer = false;
  bool tooLarge = false;
  // However many damaged codes a text holds, they cost no more than the largest whole one.
  Count allowance = maxFileBytes;
  detail::searchForCodes(text, [&](const detail::CodeCandidate& code) {
    found = true;
    newer |= code.version > codeVersion;
    tooLarge |= code.length > maxFileBytes;
    if (code.version != codeVersion || code.length > maxFileBytes) return false;
    const auto length = static_cast<std::size_t>(code.length);
    // Deflate never adds much to a text.
    const std::string packed = detail::fromBase64(code.body.substr(0, 2 * length + 100));
    std::size_t produced = 0;
    file = detail::unpack(packed, detail::Packing::Zlib, length, produced);
    if (file && file->size != length) file.reset();
    allowance -= static_cast<Count>(produced + packed.size()) + (1 << 16);
    return file || allowance < 0;
  });
  if (file) return parseLevel(file->text(), "share code");
  if (newer) throw NewerFormatError("the share code needs a newer version of Scree");
  if (tooLarge) throw InputError("the share code expands past the limit of 256 MiB");
  if (!found) throw InputError("this is no share code; one begins with 'scree1:'");
  throw InputError("the share code is damaged or incomplete; copy the whole of it again");
}

}  // namespace scree
