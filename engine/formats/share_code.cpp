#include "engine/formats/share_code.hpp"

#include <fmt/format.h>

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

#include "engine/formats/code_search.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/packing.hpp"
#include "engine/formats/text.hpp"

namespace scree {
namespace {

constexpr std::string_view prefix = "scree";
constexpr int codeVersion = 1;

std::string toBase64(std::string_view bytes) {
  std::string text(2 * bytes.size() + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  auto length =
      base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
  length += base64_encode_blockend(text.data() + length, &state);
  text.resize(static_cast<std::size_t>(length));
  std::erase(text, '\n');
  return text;
}

/// libb64 indexes a table by each character, so `text` must hold none outside '+' to 'z'.
std::string fromBase64(std::string_view text) {
  std::string bytes(text.size() + 1, '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(static_cast<std::size_t>(
      base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
  return bytes;
}

}  // namespace

std::string encodeShareCode(const Level& level) { return detail::encodeShareCode(level, {}); }

std::string detail::encodeShareCode(const Level& level, const Pulse& pulse) {
  Packer packer(Packing::Zlib);
  std::size_t length = 0;
  printLevel(level, [&](std::string_view text) {
    length += text.size();
    packer.add(text);
    if (pulse) pulse();
  });
  return fmt::format("{}{}:{}:{}", prefix, codeVersion, length, toBase64(packer.finish()));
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
    const std::string packed = fromBase64(code.body.substr(0, 2 * length + 100));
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
