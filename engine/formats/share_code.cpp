#include "engine/formats/share_code.hpp"

#include <fmt/format.h>
#include <zlib.h>

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

#include "engine/formats/files.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/text.hpp"

namespace scree {
namespace {

constexpr std::string_view prefix = "scree";
constexpr int codeVersion = 1;
/// The most that deflate can expand.
constexpr Count greatestRatio = 1032;

Bytef* bytesOf(std::string& text) { return reinterpret_cast<Bytef*>(text.data()); }

[[noreturn]] void failAsDamaged() {
  throw InputError("the share code is damaged or incomplete; copy the whole of it again");
}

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

std::string fromBase64(std::string_view text) {
  // libb64 indexes a table by each character, and some of its releases do not check the range.
  if (std::ranges::any_of(text, [](char c) { return c < '+' || c > 'z'; })) failAsDamaged();
  std::string bytes(text.size() + 1, '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(static_cast<std::size_t>(
      base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
  return bytes;
}

}  // namespace

std::string encodeShareCode(const Level& level) {
  std::string file = formatLevel(level);
  uLongf length = compressBound(file.size());
  std::string packed(length, '\0');
  if (compress(bytesOf(packed), &length, bytesOf(file), file.size()) != Z_OK)
    throw std::bad_alloc();
  packed.resize(length);
  return fmt::format("{}{}:{}:{}", prefix, codeVersion, file.size(), toBase64(packed));
}

bool isShareCode(std::string_view text) {
  return lowerCase(trimmed(withoutByteOrderMark(text)).substr(0, prefix.size())) == prefix;
}

Level decodeShareCode(std::string_view text) {
  if (!isShareCode(text)) throw InputError("this is no share code; one begins with 'scree1:'");
  std::string compact(withoutByteOrderMark(text));
  std::erase_if(compact, isSpace);
  std::string_view rest = std::string_view(compact).substr(prefix.size());
  const Count version = wholeNumber(takeUntil(rest, ':')).value_or(0);
  const Count claimed = wholeNumber(takeUntil(rest, ':')).value_or(0);
  if (version > codeVersion)
    throw NewerFormatError("the share code needs a newer version of Scree");
  if (claimed > maxFileBytes) throw InputError("the share code expands past the limit of 256 MiB");
  std::string packed = fromBase64(rest);
  if (version == 0 || claimed == 0 || claimed > greatestRatio * std::ssize(packed)) failAsDamaged();

  ZeroedBuffer<char> file(static_cast<std::size_t>(claimed), Use::Dense);
  uLongf length = file.size();
  if (uncompress(reinterpret_cast<Bytef*>(file.data()), &length, bytesOf(packed), packed.size()) !=
          Z_OK ||
      length != file.size()) {
    failAsDamaged();
  }
  return parseLevel({file.data(), length}, "share code");
}

}  // namespace scree
