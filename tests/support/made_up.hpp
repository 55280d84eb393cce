// Tables with materials that no code can name.
#pragma once

#include "engine/scree.hpp"
#include "engine/world/random.hpp"

namespace scree {

/// The built-in rows, and further ones with random numbers and weights. Some replace built-in ones.
///
///     etch     a second acid, which spares all that is rigid but wood
///     spirit   a second liquid fuel          straw    a second rigid fuel
///     chaff    a grain that burns            cordite  a rigid explosive
///     brine    a second liquid that wets     slag     a second lava, which hardens in either
///     ice      slippery, and shatters        snow     what it shatters to
///     steel    rigid, and blasts spare it    sink     a second drain
std::shared_ptr<const MaterialTable> madeUpMaterials(Random& random);
/// A few rows with any traits, and reactions among them that may well be refused.
OwnMaterials randomRows(Random& random);
/// Those, without the reactions that are.
std::shared_ptr<const MaterialTable> randomMaterials(Random& random);

/// The built-in materials under other numbers, but for the empty cell. Each has the name and letter
/// that it had, so a level's text gives the same world. The old numbers of wall, mineral and rock
/// are left to rows that nothing uses.
std::shared_ptr<const MaterialTable> renumberedMaterials(Random& random);

/// Gives a level with the built-in materials the newest rules from its start.
void playByTheNewestRules(Level& level);

/// The level's grid and moves with each material's namesake in `materials`.
Level translated(const Level& level, const MaterialTable& materials);
Grid translated(const Grid& grid, const MaterialTable& materials);

}  // namespace scree
