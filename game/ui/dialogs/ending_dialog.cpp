#include "game/ui/dialogs/ending_dialog.hpp"

#include "engine/formats/load.hpp"
#include "engine/formats/text.hpp"
#include "engine/platform/page.hpp"
#include "engine/skip/no_end.hpp"
#include "game/input/editing.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

std::string sentenceOf(std::string clause) {
  clause.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(clause.front())));
  return clause + '.';
}

}  // namespace

bool EndingDialog::busy() const {
  return Documents::paintsAnEnding(workspace_.panels.dialog) &&
         (studying_.started() || shrinking_.started() || workspace_.documents.pictureToLay);
}

void EndingDialog::rest() {
  if (studied_) workspace_.autosave.hurryPaintings();
  studying_.drop();
  studied_.reset();
  subject_.reset();
  easel_ = {};
}

MarkSheet& EndingDialog::sheet() {
  return machine_ ? machinesSheet_ : worldsSheets_[workspace_.state().notes.work];
}

Count EndingDialog::sheetNumber() const { return machine_ ? -1 : workspace_.state().notes.work; }

void EndingDialog::askForAPicture() {
  platform::Page* const page = platform::page();
  choosingAFile_ = page == nullptr;
  if (page != nullptr) page->pickFile();
}

void EndingDialog::appear() {
  choosingAFile_ = false;
  machine_.reset();
  if (workspace_.panels.dialog != Dialog::SandPicture || workspace_.catalogue.machines().empty())
    return;
  machine_ = lastMachine_;
  if (sheet().last<PictureMark>() == nullptr && !workspace_.documents.pictureToLay &&
      !shrinking_.started())
    askForAPicture();
}

void EndingDialog::study() {
  const WorldState& state = workspace_.state();
  if (!machine_ && !state.opened) return;
  const Target target = machine_ ? Target{machine_} : Target{{}, state.level, state.moves};
  if (std::exchange(studied_, target) != target) {
    subject_.reset();
    fault_.clear();
    studying_.start(
        [save = SavePoint(state), file = machine_ ? workspace_.catalogue.machines()[*machine_].file
                                                  : std::filesystem::path()](const Pulse& pulse) {
          // Enough of a machine is shown to tell which it is.
          return std::make_shared<const EaselSubject>(
              file.empty() ? save.save(pulse) : loadLevel(file), file.empty() ? 6 : 33, pulse);
        });
  }
  try {
    if (studying_.ready()) subject_ = studying_.take();
  } catch (const NoEndInSight& stop) {
    fault_ = std::string("This world has no ending to paint: ") + stop.what() +
             (stop.ofTaps ? ". Turn the taps off, or give them a count." : ".");
  } catch (const std::exception& error) {
    fault_ = sentenceOf(std::string("this cannot be painted: ") + causeOf(error));
  }
  if (subject_ && (machine_ || sheet().marks().empty() || sheet().frame.empty()))
    sheet().frame = subject_->ending.heap();
}

void EndingDialog::takeAPicture() {
  if (auto picture = std::exchange(workspace_.documents.pictureToLay, nullptr)) {
    choosingAFile_ = false;
    shrinking_.start([whole = std::move(picture)](const Pulse& pulse) {
      return std::make_shared<const Canvas>(handyCopyOf(*whole, pulse));
    });
  }
  if (shrinking_.ready())
    workspace_.notices.reportFailureOf([this] { tools_.lay(sheet(), shrinking_.take()); });
}

Documents::LevelMaker EndingDialog::painter() {
  return [subject = subject_, marks = sheet().marks(), frame = sheet().frame](const Pulse& pulse) {
    DyeLayer dyes(subject->ending.heap());
    for (const Mark& mark : marks) dyes.lay(mark, frame, pulse);
    return subject->ending.painted(dyes, pulse);
  };
}

void EndingDialog::keepThePaint() {
  if (!subject_) return;
  Kept& kept = kept_[sheetNumber()];
  if (kept.target == studied_ && kept.marks == sheet().marks()) return;
  kept = {studied_, sheet().marks()};
  workspace_.autosave.followPainting(sheetNumber(), sheet().blank() ? nullptr : painter());
}

void EndingDialog::watchItFall(Ui& ui) {
  keepThePaint();
  workspace_.documents.openPainted(
      painter(), [&workspace = workspace_, close = ui.panels.closingTheDialog(),
                  painting = workspace_.autosave.finishPainting(sheetNumber())] {
        workspace.autosave.replacePainting(painting, workspace.state().notes.work);
        close();
      });
}

void EndingDialog::drawTargets(Ui& ui) {
  const std::vector<Machine>& machines = workspace_.catalogue.machines();
  const auto count = static_cast<float>(machines.size() + 1);
  const float width = std::floor((ImGui::GetContentRegionAvail().x + ui.px(4)) / count) - ui.px(4);
  const auto offer = [&](const std::string& name, std::optional<std::size_t> machine) {
    if (ui.button(name, machine == machine_ ? Look::Chosen : Look::Plain, theme::text, width)) {
      // A picture that has been chosen comes along to a sheet that is still blank.
      const PictureMark* const laid = sheet().last<PictureMark>();
      const std::shared_ptr<const Canvas> picture = laid != nullptr ? laid->picture : nullptr;
      machine_ = machine;
      lastMachine_ = machine.value_or(lastMachine_);
      if (picture && !sheet().canUndo()) tools_.lay(sheet(), picture);
      study();
    }
    ui.remember(name);
  };
  offer("This world", std::nullopt);
  for (std::size_t number = 0; number < machines.size(); ++number) {
    ui.gap(4);
    offer(machines[number].title, number);
  }
}

void EndingDialog::drawEasel(Ui& ui, glm::vec2 size) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ink(theme::panel));
  ImGui::BeginChild(
      "easel", im(size), false,
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleColor();
  if (subject_) {
    tools_.drag(sheet(), easel_.draw(ui, subject_, sheet(), size));
  } else {
    const std::string words = fault_.empty() ? "Finding where each grain ends…" : fault_;
    const float room = size.x - ui.px(40);
    ImGui::SetCursorPos(im(glm::floor((size - ui.measure(words, room)) / 2.0F)));
    ui.text(words, fault_.empty() ? theme::dim : 0xFFB0B0, room);
    if (!fault_.empty()) ui.remember("no_ending");
  }
  ImGui::EndChild();
}

void EndingDialog::drawOutcomes(Ui& ui) {
  if (machine_ && sheet().marks().empty()) {
    if (ui.button(captioned(icon::image, "Choose a photograph…"), Look::Bold, theme::text, -1))
      askForAPicture();
    return ui.remember("choose_a_photograph");
  }
  Documents& documents = workspace_.documents;
  const float room = ImGui::GetContentRegionAvail().x - ui.px(8);
  const auto offer = [&](const char* glyph, const char* name, Look look, float share, bool able) {
    const bool pressed = ui.button(captioned(glyph, name), able ? look : Look::Disabled,
                                   theme::text, std::floor(room * share));
    ui.remember(name);
    return pressed && able;
  };
  const bool known = subject_ != nullptr;
  if (offer(icon::play, "Watch it fall", Look::Bold, 0.38F, known)) watchItFall(ui);
  ui.gap(4);
  const char* const copy = platform::page() != nullptr ? "Copy link" : "Copy code";
  if (offer(icon::link, copy, Look::Plain, 0.32F, known))
    editing::copyPainted(workspace_, painter());
  ui.gap(4);
  if (offer(icon::film, "Save GIF", Look::Plain, 0.3F, known && !documents.makingReplay()))
    documents.savePaintedReplay(workspace_.folders.pictures(), painter());
}

void EndingDialog::drawTools(Ui& ui) {
  if (!subject_) return;
  const MarkTools::Request request = tools_.draw(ui, sheet(), subject_->ending);
  if (request == MarkTools::Request::ChooseAPicture) askForAPicture();
  if (request == MarkTools::Request::Paste) editing::paste(workspace_);
  if (const Count left = subject_->ending.cellsLeftOut(); left > 0)
    ui.paragraph("No paint stays on " + counted(left, "cell") +
                 " of hardened lava, or from a source that never ends.");
}

void EndingDialog::drawFiles(Ui& ui) {
  if (ui.button(captioned(icon::earlier, "Back"))) choosingAFile_ = false;
  ui.remember("no_picture");
  ui.gap();
  ui.paragraph("Choose a PNG or a JPEG, drop one on the window, or paste one.");
  if (const std::optional<std::filesystem::path> path = files_.drawForAPicture(ui))
    workspace_.documents.readPictureToLay(*path);
}

void EndingDialog::draw(Ui& ui) {
  if (ImGui::IsWindowAppearing()) appear();
  takeAPicture();
  study();
  if (!ImGui::IsAnyItemActive() || ImGui::IsMouseClicked(ImGuiMouseButton_Left))
    sheet().endGesture();
  if (!ImGui::GetIO().WantTextInput) {
    if (imgui_bridge::shortcutPressed(ImGuiKey_Z)) sheet().undo();
    // A browser tells of a paste by itself.
    if (imgui_bridge::shortcutPressed(ImGuiKey_V) && platform::page() == nullptr)
      editing::paste(workspace_);
  }
  if (choosingAFile_) {
    keepThePaint();
    return drawFiles(ui);
  }

  const glm::vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), 1.0F);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui.px(4), ImGui::GetStyle().FramePadding.y});
  // Only the tools scroll, since a finger that is dragged on the easel must paint. A notice takes
  // its room from them too, so that the buttons stay under the finger.
  if (ui.narrow) {
    drawTargets(ui);
    drawEasel(ui, {room.x, std::floor(ui.screen.y * 0.47F)});
    drawOutcomes(ui);
    ImGui::BeginChild("tools", {}, false, ImGuiWindowFlags_NavFlattened);
  } else {
    drawEasel(ui, {std::max(room.x - ui.px(376), ui.px(100)), room.y});
    ui.gap();
    ImGui::BeginChild("tools", {}, false, ImGuiWindowFlags_NavFlattened);
    drawTargets(ui);
    drawOutcomes(ui);
    ImGui::Separator();
  }
  drawTools(ui);
  ImGui::EndChild();
  ImGui::PopStyleVar();
  keepThePaint();
}

}  // namespace scree
