// Any text is refused, or is a table that comes back from its text, can be taken into another, and
// ends alike by the plain rules and the fast paths.
#include "engine/formats/material_file.hpp"
#include "engine/world/random.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace scree {

void fuzz(std::string_view input) {
  const auto table = unlessRefused([&] { return parseMaterialFile(input, "fuzz.toml"); });
  if (!table) return;
  const MaterialTable& materials = **table;
  require(parseMaterialFile(formatMaterialFile(materials), "saved")->own() == materials.own(),
          "saved materials reopen the same");
  unlessRefused(
      [&] { return imported(builtInMaterials(), materials, detail::MaterialSet().set()); });

  Random random(input.size());
  Level level;
  level.grid = Grid({8, 8}, materials);
  const int rows = static_cast<int>(materials.rows().size());
  for (int cell = 0; cell < 48; ++cell) {
    const int row = random.between(random.chance(1, 2) ? 0 : rows - 4, rows - 1);
    level.grid.set(pointAt(1 + cell % 8, 1 + cell / 8),
                   materials.rows().at(static_cast<std::size_t>(row)).cell);
  }
  level.moves = {Paint{{Fire{level.grid.bounds()}}}};
  requireRoundTrip(level);
  if (skip(level.grid, level.moves) != rules::play(level.grid, level.moves))
    require(false, "fast equals plain on this level:\n" + formatLevel(level));
}

}  // namespace scree
