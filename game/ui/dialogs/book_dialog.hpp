// The reaction book: what has been found, and a hint at each of the rest.
#pragma once

#include "game/play/workspace/discoveries.hpp"
#include "game/ui/widgets/widgets.hpp"

namespace scree {

/// `materials` are those of the open level.
void drawBook(Ui& ui, Discoveries& discoveries, const MaterialTable& materials);

}  // namespace scree
