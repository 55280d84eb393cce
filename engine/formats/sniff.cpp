#include "engine/formats/sniff.hpp"

#include <array>

#include "engine/formats/code_search.hpp"
#include "engine/formats/share_code.hpp"
#include "engine/formats/text.hpp"

namespace scree::detail {
namespace {

struct Signature {
  std::string_view start;
  Sniffed kind;
};

constexpr std::string_view wideText = "text saved as UTF-16, and Scree's text must be UTF-8";
constexpr std::array<Signature, 13> signatures{{
    {"\x89PNG", {Content::Picture, "a PNG picture"}},
    {"\x1F\x8B", {Content::Packed, "a compressed file"}},
    {"\xFF\xD8\xFF", {Content::Picture, "a JPEG picture"}},
    {"GIF87a", {Content::OtherPicture, "a GIF picture"}},
    {"GIF89a", {Content::OtherPicture, "a GIF picture"}},
    {{"II*\0", 4}, {Content::OtherPicture, "a TIFF picture"}},
    {{"MM\0*", 4}, {Content::OtherPicture, "a TIFF picture"}},
    {"\xFF\x0A", {Content::OtherPicture, "a JPEG XL picture"}},
    {{"\0\0\0\x0CJXL ", 8}, {Content::OtherPicture, "a JPEG XL picture"}},
    {"%PDF-", {Content::Foreign, "a PDF document"}},
    {"PK\x03\x04", {Content::Foreign, "a zip archive or an office document"}},
    {"\xFF\xFE", {Content::Foreign, wideText}},
    {"\xFE\xFF", {Content::Foreign, wideText}},
}};

/// Names a kind of picture that a fixed prefix does not identify; empty if it is none of those.
std::string_view kindOfPicture(std::string_view bytes) {
  if (bytes.size() < 18) return {};
  if (bytes.starts_with("RIFF") && bytes.substr(8).starts_with("WEBP")) return "a WebP picture";
  // The high bytes of its header's length, which no text has.
  if (bytes.starts_with("BM") && bytes[16] == 0 && bytes[17] == 0) return "a BMP picture";
  if (bytes[0] != 0 || !bytes.substr(4).starts_with("ftyp")) return {};
  // Films begin in the same way, with other brands in this list.
  const std::string_view brands = bytes.substr(0, static_cast<unsigned char>(bytes[3]));
  const auto lists = [&](std::string_view brand) { return brands.find(brand) < brands.size(); };
  if (lists("avif") || lists("avis")) return "an AVIF picture";
  return lists("heic") || lists("heix") || lists("mif1") ? "a HEIC picture" : "";
}

/// Text may have a stray control character, and then its reader names the line.
bool isBinary(std::string_view start) {
  const auto controls = std::ranges::count_if(
      start, [](unsigned char byte) { return byte < ' ' && !isSpace(static_cast<char>(byte)); });
  return controls > 1 + std::ssize(start) / 25;
}

bool beginsAsAContest(std::string_view start) {
  if (!wholeNumber(takeWord(start)) || !wholeNumber(takeWord(start))) return false;
  return takeWord(start).find_first_not_of(".xXoO") == std::string_view::npos;
}

bool hasALevelsKey(std::string_view start) {
  while (!start.empty()) {
    const std::string_view line = takeUntil(start, '\n');
    const std::size_t equals = line.find('=');
    const std::string_view key = trimmed(line.substr(0, equals));
    if (equals != std::string_view::npos && (key == "format" || key == "grid" || key == "width"))
      return true;
  }
  return false;
}

}  // namespace

Sniffed sniff(const std::filesystem::path& name, std::string_view bytes) {
  const std::string_view start = withoutByteOrderMark(bytes).substr(0, std::size_t{1} << 16);
  const bool namedAsALevel = lowerCase(name.string()).ends_with(".toml");
  if (!namedAsALevel && beginsAsAContest(start)) return {Content::Contest};
  for (const Signature& signature : signatures) {
    if (bytes.starts_with(signature.start)) return signature.kind;
  }
  if (const std::string_view kind = kindOfPicture(bytes); !kind.empty())
    return {Content::OtherPicture, kind};
  if (isBinary(start.substr(0, 4096))) return {Content::Foreign, "not text"};
  if (hasALevelsKey(start)) return {Content::Level};
  // A level may have a code in its description, and its other keys a long way down.
  if (namedAsALevel && (bytes.size() > start.size() ? !isShareCode(start) : !mentionsACode(start)))
    return {Content::Level};
  return {isShareCode(start) || mentionsACode(bytes) ? Content::ShareCode : Content::Contest};
}

}  // namespace scree::detail
