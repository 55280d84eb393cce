#include "game/view/material_words.hpp"

#include <algorithm>

namespace scree {
namespace {

/// Every `step`th letter from `first` to `last` has its capital `distance` before it.
struct SmallLetters {
  int first;
  int last;
  int step;
  int distance;
};

int capitalOf(int letter) {
  constexpr std::array<SmallLetters, 11> runs{{{'a', 'z', 1, 32},
                                               {0xE0, 0xF6, 1, 32},
                                               {0xF8, 0xFE, 1, 32},
                                               {0x101, 0x12F, 2, 1},
                                               {0x13A, 0x148, 2, 1},
                                               {0x14B, 0x177, 2, 1},
                                               {0x17A, 0x17E, 2, 1},
                                               {0x3B1, 0x3C1, 1, 32},
                                               {0x3C3, 0x3C9, 1, 32},
                                               {0x430, 0x44F, 1, 32},
                                               {0x450, 0x45F, 1, 80}}};
  for (const SmallLetters& run : runs) {
    if (letter >= run.first && letter <= run.last && (letter - run.first) % run.step == 0)
      return letter - run.distance;
  }
  return letter;
}

}  // namespace

std::string plainNameOf(const Material& row) {
  std::string name = row.name;
  std::ranges::replace(name, '-', ' ');
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string capitalised(std::string words) {
  if (words.empty()) return words;
  const int lead = static_cast<unsigned char>(words[0]);
  if (lead < 0x80) {
    words[0] = static_cast<char>(capitalOf(lead));
  } else if (lead >> 5 == 6 && words.size() > 1) {
    const int capital = capitalOf((lead & 31) << 6 | (words[1] & 63));
    words[0] = static_cast<char>(0xC0 | capital >> 6);
    words[1] = static_cast<char>(0x80 | (capital & 63));
  }
  return words;
}

std::string descriptionOf(const Material& row, const MaterialTable& materials) {
  constexpr int weightOfWater = 100;
  const int weight = materials.weightOf(row.cell);
  const bool liquid = isLiquid(row.cell);
  std::string traits;
  for (const auto& [has, words] : std::initializer_list<std::pair<bool, const char*>>{
           {liquid && weight < weightOfWater, "light"},
           {liquid && weight > weightOfWater, "heavy"},
           {row.slippery, "slippery"},
           {row.rubble != Cell::Empty, "brittle"},
           {row.resists, "tough"},
           {isRigid(row.cell) && weight < weightOfWater, "floats"},
           {row.burns && !row.explodes, "burns"},
           {row.explodes, "explodes"},
           {row.lights, "lights fuel"},
           {row.wets, "keeps fire off"},
           {row.swallows, "swallows what is on it"}}) {
    if (has) traits.append(traits.empty() ? "" : ", ").append(words);
  }
  const std::string moves = liquid              ? "Finds its level"
                            : isGrain(row.cell) ? "Piles up"
                            : isRigid(row.cell) ? "Falls whole"
                                                : "Never moves";
  return traits.empty() ? moves : moves + ". " + capitalised(traits);
}

}  // namespace scree
