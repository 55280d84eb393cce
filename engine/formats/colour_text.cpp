#include "engine/formats/colour_text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <unordered_map>

#include "engine/formats/packing.hpp"

namespace scree::detail {

std::uint32_t parseColour(std::string_view digits) {
  std::string six;
  for (const char digit : digits.substr(0, 7)) six.append(digits.size() == 3 ? 2 : 1, digit);
  std::uint32_t colour = 0;
  const char* const end = six.data() + six.size();
  if (six.size() != 6 || std::from_chars(six.data(), end, colour, 16).ptr != end) {
    throw InputError(quoted(digits) +
                     " is no colour; give six hex digits with no '#', as in rock:ff8800");
  }
  return colour;
}

std::string formatDye(Dye dye) { return fmt::format("{:06x}", rgbOf(dye)); }

std::string encodeDyes(std::span<const Dye> dyes) {
  // Grains come in no order that would compress, so each names its colour by a small number.
  std::unordered_map<Dye, Count> numbers;
  std::string bytes;
  for (const Dye dye : dyes) {
    const auto [known, isNew] = numbers.try_emplace(dye, std::ssize(numbers));
    appendNumber(bytes, known->second);
    if (isNew) appendNumber(bytes, static_cast<Count>(dye));
  }
  Packer packer(Packing::Zlib);
  packer.add(bytes);
  return toBase64(packer.finish());
}

DyeList decodeDyes(std::string_view word, Count& dyesAllowed) {
  constexpr const char* damaged =
      "the colours are damaged or incomplete; copy the whole line again";
  constexpr const char* tooMany = "the colours are past the limit of 67,108,864 grains in all";
  constexpr Count lastDye = 0xFFFF;
  const auto most = static_cast<std::size_t>(3 * (dyesAllowed + lastDye + 1));
  std::size_t produced = 0;
  const std::optional<FileContents> unpacked =
      unpack(fromBase64(word), Packing::Zlib, most, produced);
  if (!unpacked) throw InputError(produced > most ? tooMany : damaged);
  std::string_view bytes = unpacked->text();
  const auto read = [&](Count highest) {
    const std::optional<Count> number = takeNumber(bytes, highest);
    if (!number) throw InputError(damaged);
    return static_cast<std::size_t>(*number);
  };
  std::vector<Dye> known;
  std::vector<Dye> dyes;
  while (!bytes.empty()) {
    if (--dyesAllowed < 0) throw InputError(tooMany);
    const std::size_t number = read(std::min<Count>(std::ssize(known), lastDye));
    if (number == known.size()) known.push_back(static_cast<Dye>(read(lastDye)));
    dyes.push_back(known[number]);
  }
  return DyeList(std::move(dyes));
}

bool hasDyes(const Grid& grid) {
  return grid.dyed() && std::any_of(grid.dyes(), grid.dyes() + grid.indexCount(),
                                    [](Dye dye) { return dye != Dye::None; });
}

void printColours(const Grid& grid, const TextSink& write) {
  Packer packer(Packing::Zlib);
  for (Height height = grid.top(); height >= Height(1); height = height - 1) {
    const Dye* const row = grid.dyes() + grid.indexOf({Column(1), height});
    packer.add(
        {reinterpret_cast<const char*>(row), sizeof(Dye) * static_cast<std::size_t>(grid.width())});
    write({});
  }
  const std::string packed = packer.finish();
  constexpr std::size_t bytesInALine = 72;
  constexpr std::size_t bytesInAPiece = 1024 * bytesInALine;
  for (std::size_t first = 0; first < packed.size(); first += bytesInAPiece) {
    std::string lines;
    for (std::size_t at = first; at < std::min(packed.size(), first + bytesInAPiece);
         at += bytesInALine)
      lines += toBase64(std::string_view(packed).substr(at, bytesInALine)) + '\n';
    write(lines);
  }
}

void readColours(const Passage& colours, Grid& grid) {
  std::string digits(colours.text);
  std::erase_if(digits, isSpace);
  const auto wanted = sizeof(Dye) * static_cast<std::size_t>(grid.size().cells());
  std::size_t produced = 0;
  const std::optional<FileContents> bytes =
      unpack(fromBase64(digits), Packing::Zlib, wanted, produced);
  if (!bytes && produced <= wanted)
    colours.fail(colours.text,
                 "the colours are damaged or incomplete; without them, the level would open");
  if (!bytes || produced != wanted) {
    colours.fail(
        colours.text,
        "the colours are those of a grid of another size; put the size back, or take them out");
  }
  const char* next = bytes->text().data();
  for (Height height = grid.top(); height >= Height(1); height = height - 1) {
    const Span row = grid.rowOf(grid.bounds(), height);
    for (Index at = row.begin; at < row.end; ++at, next += sizeof(Dye)) {
      Dye dye{};
      std::copy_n(next, sizeof dye, reinterpret_cast<char*>(&dye));
      if (dye != Dye::None && isSolid(grid[at])) grid.writableDyes()[at] = dye;
    }
  }
}

}  // namespace scree::detail
