#include "game/ui/dialogs/browser.hpp"

#include <fmt/core.h>

#include <utility>

#include "game/play/workspace/catalogue.hpp"
#include "game/play/workspace/documents.hpp"
#include "game/store/records.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace fs = std::filesystem;
namespace {

std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surfaceOn(const Canvas& canvas) {
  const glm::ivec2 size = canvas.size();
  return {SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Colour*>(canvas.row(0)), size.x, size.y, 32,
                                             size.x * int{sizeof(Colour)}, SDL_PIXELFORMAT_RGB888),
          SDL_FreeSurface};
}

int starsOn(const Records& records, const Card* card) {
  const Records::Best* const best = card == nullptr ? nullptr : records.find(card->key);
  return best == nullptr ? 0 : starsFor(card->budget, best->actions);
}

}  // namespace

/// Scaled here, once, to the size at which it is drawn: a software renderer would do it coarsely.
SDL_Texture* Browser::thumbnailOf(Ui& ui, const fs::path& path,
                                  const std::shared_ptr<const Card>& card, glm::ivec2 size) {
  Thumbnail& thumbnail = thumbnails_[path];
  if (thumbnail.card != card || thumbnail.size != size) {
    Canvas scaled(size);
    SDL_SoftStretchLinear(surfaceOn(card->thumbnail).get(), nullptr, surfaceOn(scaled).get(),
                          nullptr);
    thumbnail.texture.upload(ui.renderer, scaled);
    thumbnail.card = card;
    thumbnail.size = size;
  }
  return thumbnail.texture.get();
}

void Browser::drawCard(Ui& ui, const fs::path& path, float width) {
  const float margin = ui.px(5);
  const glm::vec2 picture(width - 2 * margin, std::floor((width - 2 * margin) * 9 / 16));
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos()) + margin;
  const bool current = path == current_;
  ImGui::PushID(path.string().c_str());
  ImGui::PushStyleColor(ImGuiCol_Button, ink(current ? theme::chosen : theme::raised));
  if (std::exchange(focusWanted_, false)) imgui_bridge::focusNextItem();
  if (ImGui::Button("", {width, picture.y + ui.px(36)}))
    documents_.open(path, ui.panels.closingTheDialog());
  ImGui::PopStyleColor();
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return;
  ui.remember(path.filename().string());
  const std::shared_ptr<const Card> card = catalogue_.card(path);
  if (!card) return;
  if (ImGui::IsItemHovered() || (ImGui::IsItemFocused() && description_.empty()))
    description_ = card->description;

  if (!card->thumbnail.pixels().empty()) {
    ImGui::GetWindowDrawList()->AddImage(
        imgui_bridge::textureId(thumbnailOf(ui, path, card, picture)), im(corner),
        im(corner + picture));
  }
  const glm::vec2 caption = corner + glm::vec2(ui.px(4), picture.y + ui.px(6));
  const float starsWidth = card->key.empty() ? 0 : ui.px(52);
  ui.label(caption, card->title, picture.x - starsWidth - ui.px(8));
  const int stars = starsOn(records_, card.get());
  for (int star = 0; star < 3 && !card->key.empty(); ++star) {
    const float across = picture.x - starsWidth - ui.px(4) + ui.px(16) * static_cast<float>(star);
    ui.label(caption + glm::vec2(across, 0), icon::star, ui.px(30),
             star < stars ? palette::gold : theme::faint);
  }
}

/// A card, with its date and its size under it, and a button to delete it.
void Browser::drawAutosave(Ui& ui, const fs::path& path, float width) {
  ImGui::BeginGroup();
  drawCard(ui, path, width);
  const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
  const glm::vec2 size(width, ui.px(42));
  const bool asked = path == toDelete_;
  const float buttonWidth = ui.px(asked ? 72 : 36);
  if (ImGui::IsRectVisible(im(size))) {
    const float room = width - ui.px(9) - buttonWidth;
    const std::shared_ptr<const Card> card = catalogue_.card(path);
    ui.label(corner + glm::vec2(ui.px(9), -ui.px(2)), AutosaveFolder::dateOf(path), room);
    ui.label(corner + glm::vec2(ui.px(9), ui.px(16)),
             !AutosaveFolder::holdsWork(path) ? "Only viewed"
             : card                           ? card->extent
                                              : "",
             room, theme::dim);
  }
  ImGui::SetCursorScreenPos(im(corner + glm::vec2(width - buttonWidth, 0)));
  ImGui::PushID(path.string().c_str());
  // Deleting cannot be undone, so it takes a second press.
  if (ui.button(std::string(asked ? "Delete?" : icon::trash) + "###delete",
                asked ? Look::Plain : Look::Quiet, asked ? palette::refusal : theme::dim,
                buttonWidth)) {
    toDelete_ = asked ? fs::path() : path;
    if (asked) {
      autosave_.remove(path);
      sinceListed_.reset();
    }
  }
  ImGui::PopID();
  ui.remember("delete " + path.filename().string());
  ImGui::SetCursorScreenPos(im(corner));
  ImGui::Dummy(im(size));
  ImGui::EndGroup();
}

void Browser::drawCards(Ui& ui, const std::vector<fs::path>& paths, int columns) {
  if (ui.narrow) columns = 2;
  const float width = std::max(ui.px(40), std::floor((ImGui::GetContentRegionAvail().x + ui.px(8)) /
                                                         static_cast<float>(columns) -
                                                     ui.px(8)));
  for (int number = 0; const fs::path& path : paths) {
    if (number++ % columns != 0) ui.gap(8);
    ui.panels.dialog == Dialog::Autosaves ? drawAutosave(ui, path, width)
                                          : drawCard(ui, path, width);
  }
}

void Browser::drawChapters(Ui& ui) {
  for (int number = 0; const Chapter& chapter : catalogue_.chapters()) {
    if (chapter.isDrawn != (ui.panels.shelf == Shelf::Drawing)) continue;
    ui.heading(fmt::format("{}.  {}", ++number, chapter.title));
    int stars = 0;
    for (const fs::path& path : chapter.puzzles)
      stars += ImGui::IsItemVisible() ? starsOn(records_, catalogue_.card(path).get()) : 0;
    ui.gap();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui.px(3));
    ui.text(fmt::format("{} {} / {}", icon::star, stars, 3 * chapter.puzzles.size()),
            stars > 0 ? palette::gold : theme::dim);
    drawCards(ui, chapter.puzzles, 6);
    ImGui::Dummy({0, ui.px(2)});
  }
}

void Browser::drawTabs(Ui& ui) const {
  constexpr std::array names{"Sandbox", "Puzzles", "Files", "Autosaves"};
  // Four tabs and the button that closes them just fit a phone.
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {ui.px(ui.narrow ? 8 : 10), ImGui::GetStyle().FramePadding.y});
  int tab = static_cast<int>(ui.panels.dialog) - static_cast<int>(Dialog::Levels);
  if (ui.choice("tabs", tab, names))
    ui.panels.dialog = static_cast<Dialog>(static_cast<int>(Dialog::Levels) + tab);
  ImGui::PopStyleVar();
  if (ui.narrow) return;
  ui.gap(18);
  ui.command(Action::NewWorld, fmt::format("{}  New world", icon::plus));
}

void Browser::draw(Ui& ui, FilePicker& files, const std::string& current) {
  current_ = current;
  // A button that has been drawn already may have closed it.
  if (ui.panels.dialog == Dialog::None) return;
  if (ui.panels.dialog == Dialog::Files) {
    if (const std::optional<fs::path> path = files.drawForOpening(ui))
      documents_.open(*path, ui.panels.closingTheDialog());
    return;
  }
  focusWanted_ = ImGui::IsWindowAppearing();
  if (focusWanted_) toDelete_.clear();
  description_.clear();
  int shelf = static_cast<int>(ui.panels.shelf);
  if (ui.panels.dialog == Dialog::Puzzles &&
      ui.choice("shelves", shelf, std::array{"Sticks", "Drawing", "Daily"}))
    ui.panels.shelf = static_cast<Shelf>(shelf);
  if (ui.panels.dialog == Dialog::Levels)
    ui.command(Action::SandPicture, captioned(icon::image, "Turn a photograph into sand"),
               Look::Plain, palette::gold);
  // Each list keeps its own place.
  ImGui::BeginChild(
      static_cast<ImGuiID>(ui.panels.dialog) +
          (ui.panels.dialog == Dialog::Puzzles ? 100 * static_cast<ImGuiID>(shelf) : 0),
      {0, -ImGui::GetTextLineHeightWithSpacing()}, false, ImGuiWindowFlags_NavFlattened);
  if (ui.panels.dialog == Dialog::Puzzles) {
    ui.panels.shelf == Shelf::Daily ? calendar_.draw(ui) : drawChapters(ui);
  } else if (ui.panels.dialog == Dialog::Levels) {
    drawCards(ui, catalogue_.sandboxes(), 4);
  } else if (ui.panels.dialog == Dialog::Autosaves) {
    ui.text(fmt::format("What you make is kept here, up to {} MiB in all.",
                        AutosaveFolder::defaultBudget >> 20),
            theme::dim);
    if (!sinceListed_ || sinceListed_->seconds() > 1) {
      autosaves_ = autosave_.folder().filesToList();
      if (autosave_.idle()) sinceListed_.emplace();
    }
    drawCards(ui, autosaves_, 4);
  }
  ImGui::EndChild();
  ui.label(vec(ImGui::GetCursorScreenPos()), description_, ImGui::GetContentRegionAvail().x,
           theme::dim);
}

}  // namespace scree
