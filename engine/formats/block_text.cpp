#include "engine/formats/block_text.hpp"

#include <algorithm>

#include "engine/formats/packing.hpp"
#include "engine/world/error.hpp"

namespace scree::detail {
namespace {

[[noreturn]] void refuse() {
  throw InputError("the cells are damaged or incomplete; copy the whole line again");
}

Count read(std::string_view& bytes, Count most) {
  const std::optional<Count> number = takeNumber(bytes, most);
  if (!number) refuse();
  return *number;
}

/// A run's material, and which of the rarer numbers follow.
enum Kind : int { HasDye = 1, HasPiece = 2, MaterialStep = 4 };

/// Only a catch in a world that tumbles has this last part.
void writeUpsets(std::string& bytes, const Block& block) {
  appendNumber(bytes, std::ssize(block.speeds));
  for (const Block::Speed& speed : block.speeds) {
    for (const Count part : {speed.across, speed.up, speed.spin})
      appendNumber(bytes, part < 0 ? -2 * part - 1 : 2 * part);
  }
  appendNumber(bytes, block.blow ? 2 * block.blow->size + (block.blow->onward < 0 ? 1 : 0) : 0);
  if (block.blow) {
    appendNumber(bytes, block.blow->at.column.value);
    appendNumber(bytes, block.blow->at.height.value);
  }
  for (Count passed = 0; const Block::Run& run : block.runs) {
    if (run.struck) appendNumber(bytes, std::exchange(passed, -1));
    ++passed;
  }
}

void readUpsets(std::string_view bytes, Block& block) {
  block.speeds.resize(static_cast<std::size_t>(read(bytes, std::ssize(block.runs))));
  for (Block::Speed& speed : block.speeds) {
    for (int* const part : {&speed.across, &speed.up, &speed.spin}) {
      const auto folded = static_cast<int>(read(bytes, 2 * Count{Block::Speed::most}));
      *part = folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
    }
  }
  if (const auto blow = static_cast<int>(read(bytes, 2 * maxBrushSize + 1)); blow != 0) {
    const Column column(static_cast<int>(read(bytes, maxSide)));
    block.blow = {
        {column, Height(static_cast<int>(read(bytes, maxSide)))}, blow % 2 == 0 ? 1 : -1, blow / 2};
  }
  for (Count run = 0; !bytes.empty(); ++run) {
    run += read(bytes, std::ssize(block.runs) - run - 1);
    block.runs[static_cast<std::size_t>(run)].struck = true;
  }
  if (!block.upsets()) refuse();
}

}  // namespace

std::string encodeBlock(const Block& block, const Rect& bounds) {
  // Each field has its own stream, since similar numbers compress better together.
  std::array<std::string, 4> planes;
  auto& [gaps, lengths, kinds, extras] = planes;
  appendNumber(gaps, std::ssize(block.runs));
  appendNumber(gaps, block.newGrains);
  Count end = 0;
  for (const auto& [first, length, contents, piece, struck] : block.runs) {
    const Count place = Count{first.height - bounds.low.height} * bounds.width() +
                        (first.column - bounds.low.column);
    appendNumber(gaps, place - std::exchange(end, place + length));
    appendNumber(lengths, length - 1);
    appendNumber(kinds, static_cast<int>(contents.material) * MaterialStep +
                            (contents.dye != Dye::None ? HasDye : 0) + (piece != 0 ? HasPiece : 0));
    if (isGrain(contents.material))
      appendNumber(extras, static_cast<int>(contents.tint) / tintGrains);
    if (contents.dye != Dye::None) appendNumber(extras, static_cast<int>(contents.dye));
    if (piece != 0) appendNumber(extras, piece);
  }
  if (block.upsets()) writeUpsets(extras, block);
  Packer packer(Packing::Zlib);
  for (const std::string& plane : planes) packer.add(plane);
  return toBase64(packer.finish());
}

Block decodeBlock(std::string_view word, const Rect& bounds, Count& runsAllowed) {
  if (bounds.empty()) refuse();
  const Count area = Count{bounds.width()} * bounds.height();
  constexpr Count mostBytesInARun = 32;
  const Count most = std::min(maxFileBytes, (std::min(area, runsAllowed) + 1) * mostBytesInARun);
  std::size_t produced = 0;
  const std::optional<FileContents> unpacked =
      unpack(fromBase64(word), Packing::Zlib, static_cast<std::size_t>(most), produced);
  if (!unpacked) refuse();

  std::string_view bytes = unpacked->text();
  const Count runs = read(bytes, std::min<Count>(area, std::ssize(bytes) / 3));
  runsAllowed -= runs;
  if (runsAllowed < 0) throw InputError("the cells are past the limit of 67,108,864 runs in all");
  Block block{std::vector<Block::Run>(static_cast<std::size_t>(runs)), read(bytes, maxCount)};
  const auto readPlane = [&](Count highest) {
    std::vector<int> plane(block.runs.size());
    for (int& number : plane) number = static_cast<int>(read(bytes, highest));
    return plane;
  };
  const std::vector<int> gaps = readPlane(maxCells);
  const std::vector<int> lengths = readPlane(maxSide);
  const std::vector<int> kinds = readPlane(256 * MaterialStep - 1);

  Count place = 0;
  for (std::size_t number = 0; number < block.runs.size(); ++number) {
    auto& [first, length, contents, piece, struck] = block.runs[number];
    place += gaps[number];
    if (place >= area) refuse();
    first = bounds.low.moved(static_cast<int>(place % bounds.width()),
                             static_cast<int>(place / bounds.width()));
    length = lengths[number] + 1;
    place += length;
    contents.material = static_cast<Cell>(kinds[number] / MaterialStep);
    if (isGrain(contents.material))
      contents.tint = static_cast<Tint>(read(bytes, tintPhases - 1) * tintGrains);
    if ((kinds[number] & HasDye) != 0) contents.dye = static_cast<Dye>(read(bytes, 0xFFFF));
    if ((kinds[number] & HasPiece) != 0) piece = static_cast<int>(read(bytes, runs));
  }
  if (!bytes.empty()) readUpsets(bytes, block);
  return block;
}

}  // namespace scree::detail
