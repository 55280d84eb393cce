#include "game/input/editing.hpp"

#include "engine/platform/page.hpp"
#include "engine/world/error.hpp"

namespace scree::editing {
namespace {

bool offer(Workspace& workspace, const std::string& text, const char* news) {
  if (platform::Page* const page = platform::page()) {
    page->copy(text, news);
    return true;
  }
  const bool taken = workspace.host.setClipboard(text);
  taken ? workspace.notices.tell(news)
        : workspace.notices.fail("The clipboard would not take it", fileTopic);
  return taken;
}

bool copySelection(Workspace& workspace) {
  const std::shared_ptr<const Grid> cells = workspace.toolbox.selection.cells();
  return cells && offer(workspace, textOfClipping(*cells), "Copied the selection");
}

}  // namespace

void takePasted(Workspace& workspace, std::string pasted) {
  constexpr const char* where = "The clipboard";
  try {
    if (std::optional<Grid> cells = clippingIn(pasted))
      return hold(workspace, std::make_shared<Grid>(std::move(*cells)));
  } catch (const InputError& error) {
    return workspace.notices.fail(std::string(where) + ": " + error.what(), fileTopic);
  }
  workspace.documents.paste(std::move(pasted), where);
}

void copy(Workspace& workspace) {
  if (workspace.toolbox.selection.any()) return static_cast<void>(copySelection(workspace));
  workspace.documents.makeShareCode([&workspace](const std::string& code) {
    if (platform::Page* const page = platform::page()) return page->copyLinkTo(code);
    offer(workspace, code,
          "Copied a code for this level and your moves. Pasting it into Scree opens it.");
  });
}

void cut(Workspace& workspace) {
  if (copySelection(workspace)) workspace.toolbox.selection.erase();
}

void hold(Workspace& workspace, std::shared_ptr<const Grid> cells) {
  workspace.toolbox.choose(toolOf(ToolKind::Select));
  if (workspace.toolbox.holds(ToolKind::Select)) workspace.toolbox.selection.hold(std::move(cells));
}

void paste(Workspace& workspace) {
  if (platform::Page* const page = platform::page()) return page->paste();
  const auto work = [&workspace, fetch = workspace.host.bulkyClipboard()](
                        Playthrough&, const Pulse& pulse) -> Game::FileWork::Sequel {
    return [&workspace,
            bytes = runAbandonably(pulse, [fetch](const Pulse&) { return fetch(); })]() mutable {
      takePasted(workspace, bytes.empty() ? workspace.host.clipboard() : std::move(bytes));
    };
  };
  workspace.game.interrupt();
  workspace.game.post(Game::FileWork{"Pasting", work});
}

void keepAsAStamp(Workspace& workspace) {
  std::shared_ptr<const Grid> cells = workspace.toolbox.selection.cells();
  if (!cells) return;
  if (cells->count(Cell::Empty) == cells->size().cells())
    return workspace.notices.tell("There is nothing in the selection");
  workspace.stamps.add(std::move(cells));
  workspace.notices.tell("Kept among your stamps");
}

}  // namespace scree::editing
