#include "game/media/decoding.hpp"

#include <stb_image.h>

#include <memory>

#include "engine/formats/sniff.hpp"
#include "engine/world/error.hpp"

namespace scree {
namespace {

/// 0 past the end.
std::size_t numberAt(std::string_view bytes, std::size_t at, std::size_t length, bool highFirst) {
  std::size_t number = 0;
  for (std::size_t byte = 0; byte < length && at < bytes.size() && length <= bytes.size() - at;
       ++byte)
    number = number << 8 |
             static_cast<unsigned char>(bytes[at + (highFirst ? byte : length - 1 - byte)]);
  return number;
}

constexpr std::string_view exifMark("Exif\0\0", 6);

std::string_view exifInAJpeg(std::string_view jpeg) {
  for (std::size_t at = 2; numberAt(jpeg, at, 1, true) == 0xFF && at + 4 < jpeg.size();
       at += 2 + numberAt(jpeg, at + 2, 2, true)) {
    if (jpeg.substr(at + 4).starts_with(exifMark)) return jpeg.substr(at + 4);
  }
  return {};
}

std::string_view exifInAPng(std::string_view png) {
  // A chunk's length, name and checksum.
  constexpr std::size_t frameBytes = 12;
  for (std::string_view rest = png.substr(8); rest.size() >= frameBytes;) {
    const std::size_t length = std::min(numberAt(rest, 0, 4, true), rest.size() - frameBytes);
    if (rest.substr(4).starts_with("eXIf")) return rest.substr(8, length);
    rest.remove_prefix(frameBytes + length);
  }
  return {};
}

/// Exif's number for how the camera was held, or 1 for upright. stb does not read it, and the
/// libraries that do cannot be linked in, by their licences.
std::size_t orientationOf(std::string_view file) {
  constexpr std::size_t orientationTag = 0x112;
  constexpr std::size_t entryBytes = 12;
  std::string_view tiff = file.starts_with("\x89PNG") ? exifInAPng(file) : exifInAJpeg(file);
  // Some programs leave it in a PNG too.
  if (tiff.starts_with(exifMark)) tiff.remove_prefix(exifMark.size());
  const bool highFirst = tiff.starts_with("MM");
  const std::size_t table = numberAt(tiff, 4, 4, highFirst);
  for (std::size_t entry = 0; entry < numberAt(tiff, table, 2, highFirst); ++entry) {
    const std::size_t field = table + 2 + entry * entryBytes;
    if (numberAt(tiff, field, 2, highFirst) == orientationTag)
      return numberAt(tiff, field + 8, 2, highFirst);
  }
  return 1;
}

Canvas upright(const stbi_uc* pixel, glm::ivec2 stored, std::size_t orientation) {
  const bool transposed = orientation >= 5 && orientation <= 8;
  const bool mirrored =
      orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
  const bool flipped = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;
  Canvas picture(transposed ? glm::ivec2(stored.y, stored.x) : stored);
  const glm::ivec2 last = picture.size() - 1;
  for (int y = 0; y < stored.y; ++y) {
    for (int x = 0; x < stored.x; ++x, pixel += 4) {
      const glm::ivec2 at = transposed ? glm::ivec2(y, x) : glm::ivec2(x, y);
      picture.row(flipped ? last.y - at.y : at.y)[mirrored ? last.x - at.x : at.x] =
          Colour{pixel[3]} << 24 | Colour{pixel[0]} << 16 | Colour{pixel[1]} << 8 | pixel[2];
    }
  }
  return picture;
}

}  // namespace

Canvas decodePicture(std::string_view bytes, const std::string& file) {
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  glm::ivec2 size{};
  int channels = 0;
  try {
    // stb reads other formats too, with decoders that have seen less use.
    const auto found = detail::sniff({}, bytes);
    if (found.content == detail::Content::OtherPicture)
      throw InputError("this is " + std::string(found.description) +
                       "; save it as a PNG or a JPEG, which Scree can read");
    if (found.content != detail::Content::Picture)
      throw InputError("this is not a PNG or JPEG picture");
    if (stbi_info_from_memory(data, length, &size.x, &size.y, &channels) == 0)
      throw InputError("the picture is damaged, or past the limit of 67,108,864 pixels");
    checkedSize(size.x, size.y);
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, length, &size.x, &size.y, &channels, 4), stbi_image_free);
    if (!pixels) throw InputError("the picture is damaged or incomplete");
    return upright(pixels.get(), size, orientationOf(bytes));
  } catch (const InputError& error) {
    throw InputError(file + ": " + error.what());
  }
}

}  // namespace scree
