#include "game/app/interface.hpp"

#include <utility>

#include "engine/platform/page.hpp"
#include "game/input/editing.hpp"
#include "game/ui/bars/bars.hpp"
#include "game/ui/dialogs/book_dialog.hpp"
#include "game/ui/overlays/overlays.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

struct DialogLayout {
  Dialog dialog;
  const char* title;
  /// A height of 0 fits the contents.
  glm::vec2 size;
  /// Set if it asks for a file to save to.
  std::optional<Documents::Version> saves{};
};

DialogLayout layoutOf(Dialog dialog) {
  using Version = Documents::Version;
  const glm::vec2 saving = platform::page() != nullptr ? glm::vec2(420, 0) : glm::vec2(700, 480);
  for (const DialogLayout& layout : std::initializer_list<DialogLayout>{
           {Dialog::SaveAs, "Save as", saving, Version::Save},
           {Dialog::SaveEarlierWork, "Save as", saving, Version::Unsaved},
           {Dialog::ExportLevel, "Export a level", saving, Version::Export},
           {Dialog::ShareLevel, "Save a file to send", saving, Version::Shared},
           {Dialog::ShareReplay, "Save a file to send", saving, Version::Replay},
           {Dialog::Quit, "Your work is not saved", {460, 0}},
           {Dialog::NewWorld, "New world", {420, 0}},
           {Dialog::World, "This world", {420, 0}},
           {Dialog::Picture, "Open a picture", {620, 0}},
           {Dialog::Ending, "Paint the ending", {1000, 680}},
           {Dialog::SandPicture, "A photograph in sand", {1000, 680}},
           {Dialog::Stamps, "Stamps", {690, 440}},
           {Dialog::Material, "Your materials", {880, 660}},
           {Dialog::Book, "Reaction book", {900, 680}},
           {Dialog::Keys, "Keys", {1220, 700}},
           {Dialog::Settings, "Settings", {420, 0}},
           {Dialog::Help, "Controls", {1220, 700}}}) {
    if (layout.dialog == dialog) return layout;
  }
  return {dialog, "Open", {1160, 680}};
}

void drawQuitQuestion(Ui& ui, const std::optional<SavePoint>& unsaved, Count openWork) {
  const bool open = !unsaved || unsaved->notes.work == openWork;
  ui.paragraph(
      (open ? "It"
            : "“" + unsaved->level.text->title.substr(0, 200) + "”, which you had open before,") +
          std::string(" could not be autosaved, and is lost if you quit now. Save it somewhere "
                      "else, or make room on the disk and quit again."),
      theme::text);
  ImGui::Spacing();
  if (ImGui::IsWindowAppearing()) imgui_bridge::focusNextItem();
  if (ui.button("Save it as…", Look::Bold))
    ui.panels.dialog = open ? Dialog::SaveAs : Dialog::SaveEarlierWork;
  ui.remember("save_it");
  ui.gap(8);
  if (ui.button("Keep playing")) ui.run(Action::Back);
  ui.gap(8);
  if (ui.button("Quit anyway", Look::Plain, palette::refusal)) ui.run(Action::Quit);
}

}  // namespace

void Interface::prepare(glm::ivec2 screen, float pixelsInAPoint, float canvasScale) {
  ui_.screen = screen;
  ui_.canvasScale = canvasScale;
  const glm::vec2 points = ui_.screen / pixelsInAPoint;
  ui_.narrow = points.x < 639;
  // Larger windows get more room as well as larger panels.
  const float room = std::min(points.x / 1280, points.y / 720);
  const float wanted = std::max(1.0F, std::max(room * 0.67F, std::pow(room, 0.6F))) *
                       static_cast<float>(workspace_.settings.uiScale) / 100;
  const float unitsForTheBars = ui_.narrow ? 390 : 900;
  const float fitted = std::min(wanted, points.x / unitsForTheBars) * pixelsInAPoint;
  ui_.scale = std::max(0.5F, std::floor(fitted * 20 + 0.01F) / 20);
  ui_.low = ui_.screen.y < ui_.px(470);
  if (ui_.fonts.refresh(ui_.scale)) {
    imgui_bridge::dropTextures();
    applyTheme(ui_.scale);
  }
  ImGui::GetStyle().TouchExtraPadding = {0, ui_.touched() ? ui_.px(4) : 0};
  ImGui::GetIO().ConfigFlags = hasKeys() ? ImGuiConfigFlags_NavEnableKeyboard : 0;
}

void Interface::draw() {
  ui_.clear = {{}, ui_.screen};
  ui_.covered.clear();
  ui_.places.clear();
  Game& game = workspace_.game;
  Toolbox& toolbox = workspace_.toolbox;
  const WorldState& state = game.state();
  const Foresights foresights{workspace_.showsTheEnding(), toolbox.tracing};
  drawToolbar(ui_, toolbox, workspace_.materials, game, workspace_.settings, foresights);
  drawTransport(ui_, game, foresights);
  ui_.places["foot"] = {{0, ui_.clear.high.y}, ui_.clear.high};
  const bool ownWin = workspace_.showsOwnWin();
  if (state.opened)
    drawCaptions(ui_, game, toolbox,
                 {ownWin, ownWin && workspace_.catalogue.puzzleAfter(state.source),
                  ownWin && workspace_.dailies.dateOf(state)});
  if (state.attempt) drawPuzzleBar(ui_, game, toolbox, workspace_.records, workspace_.notices);
  if (state.editing()) drawAuthorPanel(ui_, game, toolbox, workspace_.parSearch);
  if (ui_.panels.debugging) debug_.draw(ui_, game, toolbox.cell(), workspace_.studiedCell().column);
  if (!state.editing() && !ui_.panels.debugging) ui_.panels.haveKeys = false;
  drawMinimap(ui_, game.world(), minimap_);
  const Dialog shown = std::exchange(lastDialog_, ui_.panels.dialog);
  if (lastDialog_ != Dialog::Picture) picture_.reset();
  if (!Documents::paintsAnEnding(lastDialog_)) ending_.rest();
  if (lastDialog_ != Dialog::None) drawDialog(shown != lastDialog_);
  std::optional<WorkProgress> progress = game.progress();
  if (!progress) progress = workspace_.documents.replayProgress();
  drawNotices(ui_, workspace_.notices);
  if (progress) drawProgress(ui_, *progress);
  if (state.attempt || workspace_.showsTheEnding()) drawGoalLabels(ui_, game);
  drawJourney(ui_, game);
  drawPrompt(ui_, game, workspace_.tutorial, toolbox);
  ui_.panels.menuOpen = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void Interface::drawDialog(bool appearing) {
  const Dialog dialog = ui_.panels.dialog;
  const DialogLayout layout = layoutOf(dialog);
  const bool browsing = dialog <= Dialog::Autosaves;

  // A veil takes the clicks that miss the dialog.
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink(0x05060E, 150));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  if (appearing) ImGui::SetNextWindowFocus();
  ui_.beginPanel("veil", {}, {}, ui_.screen, ImGuiWindowFlags_NoNav);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    ui_.run(Action::Back);
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();

  if (appearing) ImGui::SetNextWindowFocus();
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink(0x171B34));
  // On a phone, a list takes all the screen, and a form keeps clear of the keyboard.
  glm::vec2 size = ui_.narrow ? glm::vec2(ui_.screen.x, layout.size.y > 0 ? ui_.screen.y : 0)
                              : glm::min(layout.size * ui_.scale, ui_.screen - ui_.px(20));
  const glm::vec2 pivot(0.5F, ui_.touched() && layout.size.y == 0 ? 0.1F : 0.5F);
  // A notice takes its room from the foot of a list, and makes a form move up.
  const float height = size.y > 0 ? size.y : dialogHeight_;
  float top = (ui_.screen.y - height) * pivot.y;
  if (size.y > 0) size.y = std::min(size.y, ui_.aboveNotices - top);
  if (size.y == 0) top = std::max(0.0F, std::min(top, ui_.aboveNotices - height));
  ui_.beginPanel(layout.title, {ui_.screen.x / 2, top}, {0.5F, 0}, size, 0, ui_.aboveNotices);
  dialogHeight_ = ImGui::GetWindowHeight();
  ui_.rememberPanel("dialog");
  ImGui::PopStyleColor();
  ImGui::AlignTextToFramePadding();
  if (browsing) {
    browser_.drawTabs(ui_);
  } else {
    ui_.heading(layout.title);
  }
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ui_.px(36));
  ui_.command(Action::Back, icon::close);

  browsing ? browser_.draw(ui_, files_, workspace_.state().source) : drawContentsOf(dialog);
  ImGui::End();
}

void Interface::drawContentsOf(Dialog dialog) {
  const WorldState& state = workspace_.state();
  if (dialog == Dialog::NewWorld) newWorld_.draw(ui_, workspace_.documents);
  if (dialog == Dialog::World) drawWorldSettings(ui_, workspace_.game);
  if (dialog == Dialog::Settings) drawSettings(ui_, workspace_.settings, workspace_.folders.data);
  if (dialog == Dialog::Picture)
    (picture_ ? *picture_ : picture_.emplace()).draw(ui_, workspace_.documents);
  if (dialog == Dialog::Ending || dialog == Dialog::SandPicture) ending_.draw(ui_);
  if (dialog == Dialog::Stamps) {
    if (const auto cells = stamps_.draw(ui_, workspace_.stamps)) editing::hold(workspace_, cells);
  }
  if (dialog == Dialog::Material) material_.draw(ui_, workspace_.materials);
  if (dialog == Dialog::Book) drawBook(ui_, workspace_.discoveries, state.materials());
  if (dialog == Dialog::Keys) drawKeys(ui_, workspace_.settings.keys);
  if (dialog == Dialog::Help) drawHelp(ui_, workspace_.settings.keys);
  if (dialog == Dialog::Quit)
    drawQuitQuestion(ui_, workspace_.autosave.unsaved(), state.notes.work);
  const std::optional<Documents::Version> version = layoutOf(dialog).saves;
  if (const auto path = version ? files_.drawForSaving(ui_, state.text().title) : std::nullopt)
    workspace_.documents.write(
        *path, *version, files_.retitles() ? Documents::Title::FromTheName : Documents::Title::Kept,
        ui_.panels.closingTheDialog());
}

void Interface::dropTextures() {
  imgui_bridge::dropTextures();
  minimap_ = {};
  browser_.dropTextures();
  stamps_ = {};
  material_.dropTextures();
  ending_.dropTextures();
  picture_.reset();
}

bool Interface::covers(glm::ivec2 pixel) const {
  const auto holds = [&](const Box& box) { return !box.clipped({pixel, pixel + 1}).empty(); };
  return ui_.panels.menuOpen || ui_.panels.dialog != Dialog::None ||
         std::ranges::any_of(ui_.covered, holds);
}

bool Interface::hasKeys() const {
  return ui_.panels.menuOpen || ui_.panels.dialog != Dialog::None || ui_.panels.haveKeys ||
         ImGui::GetIO().WantTextInput;
}

}  // namespace scree
