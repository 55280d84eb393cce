// The `reactions` and the [materials] of a file.
#pragma once

#include "engine/formats/toml_table.hpp"
#include "engine/world/own_materials.hpp"

namespace scree {

/// The built-in table with any rows that `file` adds. Throws InputError with file, line and cause.
std::shared_ptr<const MaterialTable> readMaterials(const TomlTable& file);

/// The key `reactions`, which must come before any section; and a section for each row. All must be
/// of `materials`.
std::string formatReactions(std::span<const Reaction> reactions, const MaterialTable& materials);
std::string formatMaterials(std::span<const Material> rows, const MaterialTable& materials);

}  // namespace scree
