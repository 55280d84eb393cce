// scree-cli convert: a picture, a contest file or a share code as a level file.
#include "engine/formats/level_file.hpp"
#include "engine/formats/sniff.hpp"
#include "game/cli/commands.hpp"
#include "game/media/decoding.hpp"
#include "game/media/importing.hpp"

namespace scree::cli {
namespace {

Level levelOfPicture(const Input& input, std::string_view bytes, const ConvertOptions& options) {
  const Canvas picture = decodePicture(bytes, input.name());
  const ImportChoice suggested = suggestionFor(picture);
  ImportChoice choice{suggested.material, options.width > 0 ? options.width : picture.size().x};
  if (options.material == "legend") choice.material.reset();
  if (const Material* const named =
          builtInMaterials().named(options.material == "sand" ? "rock" : options.material))
    choice.material = named->cell;
  choice.emptyBackground = options.background.empty() ? choice.material && hasPlainGround(picture)
                                                      : options.background == "empty";
  choice.emptyEnclosed =
      options.enclosed.empty() ? suggested.emptyEnclosed : options.enclosed == "empty";

  Level level;
  if (input.isFile()) level.title = std::filesystem::path(input.name()).stem().string();
  level.grid = worldOf(picture, choice);
  if (level.grid.count(Cell::Empty) == level.grid.size().cells()) {
    throw InputError(input.name() +
                     (choice.material
                          ? ": nothing is left of the picture; it is all background, or transparent"
                          : ": nothing is left of the picture, since black and white are empty in "
                            "the legend; try --material mineral"));
  }
  return level;
}

}  // namespace

int runConvert(const Input& input, const ConvertOptions& options) {
  const FileContents file = input.read();
  const detail::Content content = detail::sniff({}, file.text().substr(0, 256)).content;
  const bool picture = content == detail::Content::Picture;
  const bool asksForAPicture = options.width > 0 || !options.material.empty() ||
                               !options.background.empty() || !options.enclosed.empty();
  if (asksForAPicture && !picture && content != detail::Content::OtherPicture)
    throw InputError(
        input.name() +
        ": --material, --width, --background and --enclosed are for a PNG or JPEG picture");
  const std::string text =
      formatLevel(picture ? levelOfPicture(input, file.text(), options) : input.level(file.text()));
  if (options.output == "-") {
    writeStandardOutput(text);
  } else {
    writeFile(options.output, text);
  }
  return 0;
}

}  // namespace scree::cli
