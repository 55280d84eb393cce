#include "game/input/editing.hpp"

#include <fmt/core.h>

#include "engine/formats/text.hpp"
#include "engine/platform/page.hpp"
#include "engine/world/error.hpp"

namespace scree::editing {
namespace {

constexpr std::size_t longestInAChat = 2000;
/// Browsers open none much longer.
constexpr std::size_t longestLink = 1 << 20;

/// If it is too long for a chat, the player is offered `instead`.
auto offeringACode(Workspace& workspace, const char* news, Notice::Offer instead) {
  return [&workspace, news, instead](const std::string& code) {
    platform::Page* const page = platform::page();
    const bool linked = page != nullptr && code.size() <= longestLink;
    const std::string text = linked ? page->address() + '#' + code : code;
    const std::string told =
        linked ? fmt::format("Copied a link to {}", news)
               : fmt::format("Copied a code for {}. Pasting it into Scree opens it.", news);
    workspace.notices.dropOffers();
    if (!offer(workspace, text, told) || text.size() <= longestInAChat) return;
    workspace.notices.warn(
        fmt::format("It has {} characters, and chat programs cut a message short at {}.{}",
                    grouped(std::ssize(text)), grouped(longestInAChat),
                    instead == Notice::Offer::Nothing ? " Mail it, or send the GIF." : ""),
        instead);
  };
}

void offerLevel(Workspace& workspace, Documents::Version what, const char* news) {
  const Notice::Offer file =
      what == Documents::Version::Shared ? Notice::Offer::LevelFile : Notice::Offer::ReplayFile;
  workspace.documents.makeShareCode(what, offeringACode(workspace, news, file));
}

void copySelection(Workspace& workspace, const std::function<void()>& then = {}) {
  workspace.toolbox.selection.read([&workspace, then](const Selection::Clipping& cells) {
    if (offer(workspace, textOfClipping(*cells), "Copied the selection") && then) then();
  });
}

}  // namespace

bool offer(Workspace& workspace, const std::string& text, const std::string& news) {
  if (platform::Page* const page = platform::page()) {
    page->copy(text, news);
    return true;
  }
  const bool taken = workspace.host.setClipboard(text);
  taken ? workspace.notices.tell(news)
        : workspace.notices.fail("The clipboard would not take it", fileTopic);
  return taken;
}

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
  if (workspace.toolbox.selection.any()) return copySelection(workspace);
  offerLevel(workspace, Documents::Version::Shared,
             workspace.state().hasGoals()      ? "this puzzle, unsolved"
             : workspace.documents.isPainted() ? "this world, from its start"
                                               : "this world, as it is now");
}

void copyPainted(Workspace& workspace, Documents::LevelMaker paint) {
  // Warnings of earlier links would pile up over the dialog's buttons.
  workspace.notices.clear();
  // A file that is offered would be of the open level.
  workspace.documents.makeShareCode(
      std::move(paint), offeringACode(workspace, "your picture", Notice::Offer::Nothing));
}

void copyReplay(Workspace& workspace) {
  offerLevel(workspace, Documents::Version::Replay, "a replay of your moves");
}

void cut(Workspace& workspace) {
  copySelection(workspace, [&workspace] { workspace.toolbox.selection.erase(); });
}

void selectAll(Workspace& workspace) {
  workspace.toolbox.choose(toolOf(ToolKind::Select));
  if (workspace.toolbox.holds(ToolKind::Select)) workspace.toolbox.selection.selectAll();
}

void hold(Workspace& workspace, std::shared_ptr<const Grid> cells) {
  workspace.toolbox.choose(toolOf(ToolKind::Select));
  if (workspace.toolbox.holds(ToolKind::Select)) workspace.toolbox.selection.hold(std::move(cells));
}

void paste(Workspace& workspace) {
  if (platform::Page* const page = platform::page()) return page->paste();
  const auto work = [&workspace, fetch = workspace.host.bulkyClipboard()](
                        Playthrough&, const Pulse& pulse) -> FollowUp {
    return [&workspace,
            bytes = runAbandonably(pulse, [fetch](const Pulse&) { return fetch(); })]() mutable {
      takePasted(workspace, bytes.empty() ? workspace.host.clipboard() : std::move(bytes));
    };
  };
  workspace.game.interrupt();
  workspace.game.post(FileWork{"Pasting", work});
}

void keepAsAStamp(Workspace& workspace) {
  workspace.toolbox.selection.read([&workspace](const Selection::Clipping& cells) {
    if (cells->count(Cell::Empty) == cells->size().cells())
      return workspace.notices.tell("There is nothing in the selection");
    workspace.stamps.add(std::make_shared<Grid>(withOnlyItsMaterials(*cells)));
    workspace.notices.tell("Kept among your stamps");
  });
}

}  // namespace scree::editing
