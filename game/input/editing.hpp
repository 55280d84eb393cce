// The commands for the clipboard and the selection.
#pragma once

#include "game/play/workspace/workspace.hpp"

namespace scree::editing {

/// Puts `text` on the clipboard, and tells `news`. Returns whether that worked.
bool offer(Workspace& workspace, const std::string& text, const std::string& news);
/// The selection, or if there is none a share code.
void copy(Workspace& workspace);
void copyReplay(Workspace& workspace);
/// A share code for the level that `paint` makes, which need not be open.
void copyPainted(Workspace& workspace, Documents::LevelMaker paint);
void cut(Workspace& workspace);
void selectAll(Workspace& workspace);
/// Cells that were copied are held to be put down, and anything else is opened.
void paste(Workspace& workspace);
/// Cells, a level or a picture, from the clipboard.
void takePasted(Workspace& workspace, std::string pasted);
void keepAsAStamp(Workspace& workspace);
/// Takes up the select tool, with `cells` held.
void hold(Workspace& workspace, std::shared_ptr<const Grid> cells);

}  // namespace scree::editing
