#include "game/ui/dialogs/material_dialog.hpp"

#include <fmt/core.h>

#include "game/ui/widgets/material_chips.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace {

/// What the draft meets in one of its reactions; empty if it has none.
Cell partnerIn(const MaterialDraft& draft, std::size_t number) {
  if (number >= draft.reactions().size()) return Cell::Empty;
  const Reaction& reaction = draft.reactions()[number];
  if (reaction.first != draft.row().cell) return reaction.first;
  if (const Cell* const second = std::get_if<Cell>(&reaction.second)) return *second;
  for (const Material& row : draft.table().rows()) {
    const Reaction* const with = draft.table().reactionOf(reaction.first, row.cell);
    if (with != nullptr && *with == reaction) return row.cell;
  }
  return Cell::Empty;
}

void drawFault(Ui& ui, const MaterialError& fault) {
  if (fault.loop().empty())
    return ui.paragraph(fmt::format("This cannot be kept: {}.", fault.what()), palette::refusal);
  ui.paragraph(
      "This could go on for ever, so it cannot be kept. Change one step, so that something is used "
      "up for good.",
      palette::refusal);
  for (int number = 1; const Conversion& step : fault.loop())
    ui.paragraph(fmt::format("{}.  {}", number++, step.text), theme::text);
  ui.remember("loop");
}

std::string warningOfRemoval(const std::vector<std::string>& others) {
  std::string text = "It will be gone from your materials for good.";
  for (const std::string& name : others)
    text +=
        (&name == others.data() ? " These will lose what they do with it, or make of it: " : ", ") +
        name;
  return others.empty() ? text : text + '.';
}

}  // namespace

void MaterialDialog::begin(MaterialShop& shop, MaterialDraft draft) {
  typedName_ = draft.row().name;
  std::ranges::replace(typedName_, '-', ' ');
  shown_ = 0;
  removing_ = false;
  refusal_.clear();
  shop.draft = std::move(draft);
}

void MaterialDialog::drawChoice(Ui& ui, MaterialShop& shop) {
  const Workbench& bench = shop.bench();
  if (!refusal_.empty()) ui.paragraph(refusal_, palette::refusal);
  ImGui::BeginChild("choice", {}, false, ImGuiWindowFlags_NavFlattened);
  const float width = ImGui::GetContentRegionAvail().x;
  std::optional<Cell> changed;
  {
    ChipGrid grid(ui, width);
    grid.beginGroup("Change one");
    ImGui::PushID("change");
    for (const MaterialLook& look : looksOf(bench.table()).all()) {
      if (!isOwn(look.cell, bench.table())) continue;
      if (grid.chip(icon::edit, look.colour, look.label)) changed = look.cell;
      ui.remember("change " + bench.table()[look.cell].name);
    }
    ImGui::PopID();
  }
  ui.paragraph("To make a new material, choose one to copy.", theme::text);
  const std::optional<Cell> copied =
      ChipGrid(ui, width).choose(bench.table(), [](Cell) { return true; });
  ImGui::EndChild();
  try {
    if (changed) begin(shop, MaterialDraft::of(bench, *changed));
    if (copied) begin(shop, MaterialDraft::copyOf(bench, *copied));
  } catch (const MaterialError& error) {
    refusal_ = fmt::format("There is no room: {}. Remove one first.", error.what());
  }
}

void MaterialDialog::drawTube(Ui& ui, const MaterialDraft& draft, glm::vec2 size) {
  if (const std::optional<MaterialError>& fault = draft.fault(); fault && !fault->loop().empty())
    return drawLoop(ui, fault->loop(), draft.table(), size);
  const std::pair wanted(draft.table().shared(), partnerIn(draft, shown_));
  TestTube& tube = tube_ && inTheTube_ == wanted
                       ? *tube_
                       : tube_.emplace(testTubeOf(draft.table(), draft.row().cell, wanted.second));
  inTheTube_ = wanted;
  texture_.upload(ui.renderer, tube.frame(ImGui::GetIO().DeltaTime, size));
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(imgui_bridge::textureId(texture_.get()), im(corner), im(corner + size));
  list.AddRect(im(corner), im(corner + size), ink(theme::dim), ui.px(3), 0, ui.px(2));
  if (ImGui::InvisibleButton("tube", im(size))) tube.restart();
  ui.remember("tube");
}

void MaterialDialog::drawButtons(Ui& ui, MaterialShop& shop, const MaterialDraft& draft) {
  const bool bears = shop.bearsOnThePast(draft);
  std::optional<Past> past;
  if (ui.button(bears ? "From here on" : "Keep and paint",
                draft.fault() ? Look::Disabled : Look::Bold) &&
      !draft.fault())
    past = Past::Stays;
  ui.remember("keep_material");
  if (bears) {
    ui.gap(4);
    if (ui.button("Play it all again")) past = Past::IsPlayedAgain;
    ui.remember("keep_and_replay");
  }
  ui.gap(4);
  bool ends = ui.button("Discard");
  ui.remember("discard_material");
  if (!draft.isNew()) {
    ui.gap(4);
    const bool sure = removing_;
    if (ui.button(std::string(sure ? "Sure?" : icon::trash) + "###remove", Look::Quiet,
                  sure ? palette::refusal : theme::dim)) {
      if (sure) shop.remove(draft.row().cell);
      ends = std::exchange(removing_, true);
    }
    ui.remember("remove_material");
    ui.tooltip("Remove this material");
  }
  if (past) {
    shop.keep(draft, *past);
    ui.panels.dialog = Dialog::None;
  }
  if (past || ends) shop.draft.reset();
}

void MaterialDialog::draw(Ui& ui, MaterialShop& shop) {
  if (shop.draft && !shop.isUpToDate(*shop.draft)) shop.putAway();
  if (!shop.draft) return drawChoice(ui, shop);
  MaterialDraft& draft = *shop.draft;

  std::string question;
  if (removing_) {
    question = warningOfRemoval(shop.othersThatNeed(draft.row().cell));
  } else if (shop.bearsOnThePast(draft)) {
    question =
        "This world has been played with it. The change can hold from here on, or your moves can "
        "be played again with it.";
  }
  const bool asks = !question.empty();
  const float width = ImGui::GetContentRegionAvail().x;
  const float foot = ImGui::GetFrameHeightWithSpacing() +
                     (asks ? ui.measure(question, width).y + ImGui::GetStyle().ItemSpacing.y : 0);

  // The tube stays in sight while the rest is scrolled: under it, or in a low window beside it.
  const float cell = ui.px(ui.narrow || ui.low ? 4 : 5);
  const glm::vec2 tube = cell * glm::vec2(TestTube::size.width, TestTube::size.height);
  drawTube(ui, draft, tube);
  ui.gap(12);
  if (!ui.low) {
    ImGui::BeginChild("row", {0, tube.y}, false, ImGuiWindowFlags_NavFlattened);
    drawNameColourAndWeight(ui, draft, typedName_);
    if (!ui.narrow) drawTraits(ui, draft);
    ImGui::EndChild();
  }
  ImGui::BeginChild("reactions", {0, -foot}, false, ImGuiWindowFlags_NavFlattened);
  const bool hadAFault = draft.fault().has_value();
  if (ui.low) drawNameColourAndWeight(ui, draft, typedName_);
  const float topOfTheFault = ui.low ? ImGui::GetCursorPosY() : 0;
  if (const std::optional<MaterialError>& fault = draft.fault()) drawFault(ui, *fault);
  if (ui.narrow || ui.low) drawTraits(ui, draft);
  drawReactions(ui, draft, shown_);
  if (draft.fault() && !hadAFault) ImGui::SetScrollY(std::min(topOfTheFault, ImGui::GetScrollY()));
  ImGui::EndChild();
  if (asks) ui.paragraph(question, palette::gold);
  drawButtons(ui, shop, draft);
}

}  // namespace scree
