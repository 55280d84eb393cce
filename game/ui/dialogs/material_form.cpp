// The fields of a material that is being made.
#include <fmt/core.h>

#include <glm/gtc/type_ptr.hpp>

#include "game/ui/dialogs/material_dialog.hpp"
#include "game/ui/widgets/material_chips.hpp"

namespace scree {
namespace {

using Partner = decltype(Reaction::second);

/// By MaterialClass.
constexpr std::array<const char*, 4> anyOfAClass{"Any liquid", "Any fixed", "Any piece",
                                                 "Any grain"};

/// What may be chosen for one place in a row.
struct Offer {
  std::function<bool(Cell)> suits;
  /// What the empty cell is called there, if it is offered.
  const char* nothing = nullptr;
  bool classes = false;
};

/// A palette over the dialog, which `opens` brings up.
std::optional<Partner> chooseFromThePalette(Ui& ui, bool opens, const MaterialTable& materials,
                                            const Offer& offer, Partner chosen) {
  if (opens) ImGui::OpenPopup("materials");
  ImGui::SetNextWindowPos(im(ui.screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({}, {ui.screen.x, ui.screen.y - ui.px(60)});
  if (!ImGui::BeginPopup("materials")) return std::nullopt;
  std::optional<Partner> pressed;
  {
    ChipGrid grid(ui, ChipGrid::widthOfAMenu(ui) - ui.px(14));
    if (offer.nothing != nullptr) {
      if (grid.chip(icon::erase, theme::dim, offer.nothing, chosen == Partner(Cell::Empty)))
        pressed = Cell::Empty;
      ui.remember("choose empty");
    }
    const Cell* const one = std::get_if<Cell>(&chosen);
    if (const auto cell =
            grid.choose(materials, offer.suits, one != nullptr ? *one : Cell::Outside))
      pressed = *cell;
    grid.beginGroup("A whole class");
    for (std::size_t kind = 0; offer.classes && kind < anyOfAClass.size(); ++kind) {
      const Partner all = static_cast<MaterialClass>(kind);
      if (grid.chip(icon::selectAll, theme::dim, anyOfAClass.at(kind), chosen == all))
        pressed = all;
    }
  }
  if (pressed) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return pressed;
}

/// A chip that shows `chosen`, and opens the palette.
std::optional<Partner> materialField(Ui& ui, const std::string& id, const MaterialTable& materials,
                                     Partner chosen, const Offer& offer, float width) {
  ImGui::PushID(id.c_str());
  const Cell* const one = std::get_if<Cell>(&chosen);
  const MaterialLook& look = looksOf(materials)[one != nullptr ? *one : Cell::Empty];
  const bool named = one != nullptr && *one != Cell::Empty;
  const char* const name =
      named            ? look.label
      : one != nullptr ? offer.nothing
                       : anyOfAClass.at(static_cast<std::size_t>(std::get<MaterialClass>(chosen)));
  const bool opens = drawChip(ui, one != nullptr ? look.glyph : icon::selectAll,
                              named ? look.colour : theme::dim, name, width, Look::Plain);
  ui.remember(id);
  const std::optional<Partner> pressed = chooseFromThePalette(ui, opens, materials, offer, chosen);
  ImGui::PopID();
  return pressed;
}

void drawColourField(Ui& ui, MaterialDraft& draft) {
  Material row = draft.row();
  const Colour shown = row.colour != 0 ? row.colour : looksOf(draft.table())[row.cell].colour;
  const auto swatch = [&](Colour colour, glm::vec2 size) {
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const bool pressed = ImGui::Button("##colour", im(size));
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner + ui.px(4)), im(corner + size - ui.px(4)),
                                              ink(colour));
    return pressed;
  };
  const glm::vec2 size(ui.px(36), ImGui::GetFrameHeight());
  const bool opens = swatch(shown, size);
  ui.remember("material_colour");
  ui.tooltip("Its colour");
  if (!ui.beginMenu("colours", opens, 20)) return;
  constexpr int inARow = 8;
  for (int number = 0; const Colour colour : palette::dyes) {
    if (number % inARow != 0) ui.gap(2);
    ImGui::PushID(number);
    if (swatch(colour, size)) {
      row.colour = colour;
      ImGui::CloseCurrentPopup();
    }
    ui.remember(fmt::format("colour {}", number++));
    ImGui::PopID();
  }
  glm::vec3 channels = glm::vec3(channelsOf(shown)) / 255.0F;
  ImGui::SetNextItemWidth(inARow * size.x + (inARow - 1) * ui.px(2));
  if (ImGui::ColorPicker3("##picker", glm::value_ptr(channels),
                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                              ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
    const glm::ivec3 picked = glm::round(glm::clamp(channels, 0.0F, 1.0F) * 255.0F);
    // 0 would be no colour.
    row.colour = static_cast<Colour>(std::max(1, picked.x << 16 | picked.y << 8 | picked.z));
  }
  ImGui::EndPopup();
  if (row != draft.row()) draft.change(std::move(row));
}

/// Between which two liquids it lies.
std::string meaningOfWeight(const MaterialDraft& draft) {
  const MaterialTable& table = draft.table();
  const Cell own = draft.row().cell;
  if (isGrain(own)) return "Grains always sink. This is what it weighs as a load.";
  const char* heavier = nullptr;
  const char* lighter = nullptr;
  for (const Cell liquid : table.liquids()) {
    if (liquid == own) continue;
    const bool bears =
        isLiquid(own) ? table.isFreeFor(liquid, own) : table.weightOf(liquid) > table.weightOf(own);
    if (bears) heavier = table[liquid].name.c_str();
    if (!bears && lighter == nullptr) lighter = table[liquid].name.c_str();
  }
  return heavier == nullptr   ? "Sinks in every liquid."
         : lighter == nullptr ? "Floats on every liquid."
                              : fmt::format("Floats on {}, and sinks in {}.", heavier, lighter);
}

/// Returns whether it has been changed.
bool drawReaction(Ui& ui, const MaterialDraft& draft, std::size_t number, Reaction& reaction) {
  const Cell own = draft.row().cell;
  const MaterialTable& table = draft.table();
  Reaction mine = reaction;
  if (mine.first != own)
    mine = {own, reaction.first, reaction.secondBecomes, reaction.firstBecomes};
  const Reaction before = mine;
  const float words = ui.measure("that becomes").x + ui.px(8);
  const float room = ImGui::GetContentRegionAvail().x - ui.px(44);
  const float width = std::floor(ui.narrow ? room - words : (room - 2 * words - ui.px(40)) / 3);
  const float left = ImGui::GetCursorPosX();
  const auto caption = [&](const char* text, bool first) {
    if (!first && !ui.narrow) ui.gap(6);
    if (ui.narrow) ImGui::SetCursorPosX(left);
    ImGui::AlignTextToFramePadding();
    ui.text(text, theme::dim);
    ui.narrow ? ImGui::SameLine(left + words) : ui.gap(6);
  };
  caption("beside", true);
  const Offer partners{[&](Cell cell) { return cell != own || isSolid(own); }, nullptr, true};
  mine.second =
      materialField(ui, fmt::format("partner {}", number), table, mine.second, partners, width)
          .value_or(mine.second);
  const Offer products{[](Cell) { return true; }, "Nothing"};
  for (const auto& [text, id, product] :
       {std::tuple("it becomes", "becomes", &mine.firstBecomes),
        std::tuple("that becomes", "other becomes", &mine.secondBecomes)}) {
    caption(text, false);
    if (const auto cell = materialField(ui, fmt::format("{} {}", id, number), table, product->loose,
                                        products, width))
      *product = {std::get<Cell>(*cell)};
  }
  if (mine != before) reaction = mine;
  return mine != before;
}

}  // namespace

void drawNameColourAndWeight(Ui& ui, MaterialDraft& draft, std::string& typedName) {
  drawColourField(ui, draft);
  ui.gap(4);
  ImGui::SetNextItemWidth(-1);
  if (ui.field("##name", "Its name", typedName)) draft.rename(typedName);
  ui.remember("material_name");
  if (isFixed(draft.row().cell)) return;
  constexpr int heaviest = 2000;
  Material row = draft.row();
  row.weight = row.weight != 0 ? row.weight : weightOfStone;
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderInt("##weight", &row.weight, 10, heaviest, "weight %d",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp))
    draft.change(std::move(row));
  ui.remember("material_weight");
  ui.paragraph(meaningOfWeight(draft));
}

void drawTraits(Ui& ui, MaterialDraft& draft) {
  const Cell own = draft.row().cell;
  const bool movable = isSolid(own) && !isFixed(own);
  struct Trait {
    bool Material::*field;
    bool applies;
    const char* name;
    const char* meaning;
  };
  bool first = true;
  for (const Trait& trait : std::initializer_list<Trait>{
           {&Material::burns, !isFixed(own), "Burns", "Fire spreads through it"},
           {&Material::explodes, movable, "Explodes", "Any stick lights it, and it blasts"},
           {&Material::lights, isLiquid(own), "Hot", "It lights the fuel that it touches"},
           {&Material::wets, isLiquid(own), "Wets", "Fuel that it touches does not catch"},
           {&Material::slippery, isSolid(own) && !isGrain(own), "Slippery", "Grains slide off it"},
           {&Material::swallows, isFixed(own), "Swallows", "A grain or drop on it is gone"},
           {&Material::resists, movable, "Resists",
            "What eats a whole class, as acid does, spares it"}}) {
    if (!trait.applies) continue;
    if (!std::exchange(first, false)) ui.gapBefore(105);
    bool on = draft.row().*trait.field;
    if (ImGui::Checkbox(trait.name, &on)) draft.setTrait(trait.field, on);
    ui.remember(trait.name);
    ui.tooltip(trait.meaning);
  }
  Material row = draft.row();
  if (!(row.burns ? movable : isRigid(own))) return;
  Cell& remains = row.burns ? row.leaves : row.rubble;
  ImGui::AlignTextToFramePadding();
  ui.text(row.burns ? "Fire leaves" : "It shatters to", theme::dim);
  ui.gap(6);
  const Offer grains{[&](Cell cell) { return isGrain(cell) && !draft.table()[cell].burns; },
                     row.burns ? "Nothing" : "It never does"};
  if (const auto cell = materialField(ui, "remains", draft.table(), remains, grains, ui.px(140))) {
    remains = std::get<Cell>(*cell);
    draft.change(std::move(row));
  }
}

void drawReactions(Ui& ui, MaterialDraft& draft, std::size_t& shown) {
  std::vector<Reaction> reactions = draft.reactions();
  const Cell own = draft.row().cell;
  const bool opens = ui.button(captioned(icon::plus, "Add a reaction"), Look::Plain, palette::gold);
  ui.remember("add_reaction");
  const Offer partners{[&](Cell cell) { return cell != own || isSolid(own); }, nullptr, true};
  if (const auto partner =
          chooseFromThePalette(ui, opens, draft.table(), partners, Cell::Outside)) {
    const auto known = std::ranges::find_if(reactions, [&](const Reaction& reaction) {
      return (reaction.first == own ? reaction.second : Partner(reaction.first)) == *partner;
    });
    // It comes first, to be in sight.
    known == reactions.end() ? void(reactions.insert(reactions.begin(), {own, *partner}))
                             : void(std::rotate(reactions.begin(), known, known + 1));
    shown = 0;
  }
  std::optional<std::size_t> removed;
  for (std::size_t number = 0; number < reactions.size(); ++number) {
    ImGui::PushID(static_cast<int>(number));
    if (ui.narrow) ImGui::Separator();
    if (ui.button(icon::eye, chosenIf(number == shown), number == shown ? theme::text : theme::dim))
      shown = number;
    ui.tooltip("Show it in the test tube");
    ui.gap(4);
    if (drawReaction(ui, draft, number, reactions[number])) shown = number;
    ui.gap(4);
    if (ui.button(icon::trash, Look::Quiet, theme::dim)) removed = number;
    ui.remember(fmt::format("remove reaction {}", number));
    ImGui::PopID();
  }
  if (removed) {
    reactions.erase(reactions.begin() + static_cast<std::ptrdiff_t>(*removed));
    shown = 0;
  }
  if (reactions != draft.reactions()) draft.change(std::move(reactions));
}

}  // namespace scree
