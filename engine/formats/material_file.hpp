// A file of nothing but a table's own rows, in format 1 of such files.
#pragma once

#include "engine/world/own_materials.hpp"

namespace scree {

/// Throws InputError with file, line and cause.
std::shared_ptr<const MaterialTable> parseMaterialFile(std::string_view text,
                                                       std::string_view file);
std::string formatMaterialFile(const MaterialTable& materials);

}  // namespace scree
