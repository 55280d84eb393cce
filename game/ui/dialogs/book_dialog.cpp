#include "game/ui/dialogs/book_dialog.hpp"

#include <fmt/core.h>

namespace scree {
namespace {

/// A line is broken between terms, and never between a glyph and its name.
void drawTerms(Ui& ui, std::span<const Term> terms, Colour colour) {
  constexpr float glyphWidth = 21;
  const float width = ImGui::GetContentRegionAvail().x;
  for (const Term& term : terms) {
    const float indent = term.glyph != nullptr ? ui.px(glyphWidth) : 0;
    if (&term != terms.data()) {
      ui.gap(6);
      if (ImGui::GetContentRegionAvail().x < indent + ui.measure(term.words).x) ImGui::NewLine();
    }
    if (term.glyph != nullptr) {
      const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
      // A material's own colour may be too dark to read.
      const float aside = (indent - ui.px(4) - ui.measure(term.glyph).x) / 2;
      ui.label(corner + glm::vec2(aside, 0), term.glyph, width,
               mixed(term.colour, theme::text, 50));
      ImGui::SetCursorScreenPos(im(corner + glm::vec2(indent, 0)));
    }
    ui.text(term.words, term.glyph != nullptr ? colour : theme::dim, width - indent);
  }
}

void drawBookEntry(Ui& ui, const BookEntry& entry, bool found) {
  ImGui::TableNextColumn();
  if (!found) return drawTerms(ui, std::array{entry.hint, Term{"+ ?"}}, theme::dim);
  drawTerms(ui, entry.terms, theme::text);
  if (!entry.note.empty()) ui.paragraph(entry.note);
}

void drawBookSection(Ui& ui, const char* title, std::span<const BookEntry> entries,
                     const Discoveries& discoveries) {
  if (entries.empty()) return;
  const std::ptrdiff_t left = discoveries.leftOf(entries);
  ImGui::Dummy({0, ui.px(8)});
  ui.text(title, palette::mineral);
  ui.remember(title);
  ui.gap(12);
  ui.text(left == 0 ? fmt::format("All {} found", entries.size())
                    : fmt::format("{} found, {} left", std::ssize(entries) - left, left),
          left == 0 ? palette::success : palette::gold);
  ImGui::Separator();
  for (const bool found : {true, false}) {
    const float columns = ImGui::GetContentRegionAvail().x / ui.px(found ? 400 : 160);
    ImGui::PushID(found ? "found" : "left");
    if (ImGui::BeginTable(title, std::max(1, static_cast<int>(columns)))) {
      for (const BookEntry& entry : entries) {
        if (discoveries.found(entry) == found) drawBookEntry(ui, entry, found);
      }
      ImGui::EndTable();
    }
    ImGui::PopID();
  }
}

}  // namespace

void drawBook(Ui& ui, Discoveries& discoveries, const MaterialTable& materials) {
  ui.paragraph("Some materials react where they touch. Watch it happen, and it is written here.");
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui.px(2), ui.px(5)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(2)});
  drawBookSection(ui, "In this level", discoveries.ownOf(materials), discoveries);
  drawBookSection(ui, "In every world", Discoveries::builtIn(), discoveries);
  ImGui::PopStyleVar(2);
}

}  // namespace scree
