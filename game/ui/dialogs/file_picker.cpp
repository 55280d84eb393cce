#include "engine/formats/text.hpp"
#include "engine/platform/page.hpp"
#include "engine/platform/system.hpp"
#include "game/play/workspace/documents.hpp"
#include "game/store/folders.hpp"
#include "game/ui/dialogs/dialogs.hpp"
#include "third_party/imgui_bridge.hpp"

namespace scree {
namespace fs = std::filesystem;

FilePicker::FilePicker(Shows shows) : shows_(shows) {
  std::error_code gone;
  enter(fs::current_path(gone));
}

void FilePicker::enter(const fs::path& folder) {
  std::error_code unreadable;
  const fs::path resolved = platform::fullPath(folder);
  if (resolved != folder_) typedPath_ = resolved.string();
  folder_ = resolved;
  entries_.clear();
  for (const fs::path& path : entriesOf(folder_))
    entries_.push_back({path, fs::is_directory(path, unreadable)});
  std::erase_if(entries_, [this](const Entry& entry) {
    const std::string kind = lowerCase(entry.path.extension().string());
    return shows_ == Shows::Pictures && !entry.folder && kind != ".png" && kind != ".jpg" &&
           kind != ".jpeg";
  });
  std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
    return std::tie(b.folder, a.path) < std::tie(a.folder, b.path);
  });
  sinceListed_ = {};
}

std::optional<fs::path> FilePicker::drawListing(Ui& ui, float reserved) {
  if (sinceListed_.seconds() > 2) enter(folder_);
  std::optional<fs::path> chosen;
  if (ui.button(icon::up)) chosen = folder_.parent_path();
  ui.tooltip("The folder above");
  ui.gap(6);
  ImGui::SetNextItemWidth(-1);
  if (ui.field("##path", "", typedPath_, ImGuiInputTextFlags_EnterReturnsTrue))
    chosen = platform::pathFrom(folder_, typedPath_);

  ImGui::BeginChild("entries", {0, -reserved}, false, ImGuiWindowFlags_NavFlattened);
  if (entries_.empty()) ui.text("Nothing here, or the folder cannot be read.", theme::dim);
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int number = clipper.DisplayStart; number < clipper.DisplayEnd; ++number) {
      const Entry& entry = entries_[static_cast<std::size_t>(number)];
      const glm::vec2 place = vec(ImGui::GetCursorScreenPos());
      ImGui::PushID(number);
      if (ImGui::Selectable("")) chosen = entry.path;
      if (shows_ == Shows::Pictures) ui.remember("file " + entry.path.filename().string());
      ImGui::PopID();
      ui.label(place + glm::vec2(ui.px(4), 0), entry.folder ? icon::folder : icon::file, ui.px(30),
               entry.folder ? palette::rock : theme::dim);
      ui.label(place + glm::vec2(ui.px(28), 0), entry.path.filename().string(),
               ImGui::GetContentRegionAvail().x - ui.px(28));
    }
  }
  ImGui::EndChild();
  std::error_code unreadable;
  if (!chosen || !fs::is_directory(*chosen, unreadable)) return chosen;
  enter(*chosen);
  return std::nullopt;
}

std::optional<fs::path> FilePicker::drawForOpening(Ui& ui) {
  std::optional<fs::path> chosen;
  if (platform::Page* const page = platform::page()) {
    if (ui.button(captioned(icon::folder, "Choose a file…"), Look::Bold)) page->pickFile();
    ui.remember("choose_a_file");
  } else {
    chosen = drawListing(ui, ImGui::GetTextLineHeightWithSpacing());
  }
  ui.paragraph(std::string("Levels (.toml), contest files, share codes") +
               (platform::page() != nullptr ? " and pictures" : ", PNGs and JPEGs") +
               " open. You can also drop one on the window.");
  return chosen;
}

std::optional<fs::path> FilePicker::drawForSaving(Ui& ui, std::string_view title) {
  const bool appearing = ImGui::IsWindowAppearing();
  if (appearing) name_ = fileNameFor(title) + ".toml";
  // A browser downloads it, to a folder of the browser's choice.
  const bool downloads = platform::page() != nullptr;
  if (const std::optional<fs::path> chosen =
          downloads ? std::nullopt : drawListing(ui, 2 * ImGui::GetFrameHeightWithSpacing()))
    name_ = chosen->filename().string();
  if (appearing) retitles_ = !ui.panels.titleTyped;
  ImGui::Checkbox("Make this name the level's title", &retitles_);
  ImGui::SetNextItemWidth(-ui.px(126));
  if (appearing) imgui_bridge::focusNextItem();
  const bool entered =
      ui.field("##name", "", name_,
               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  std::string name = lowerCase(name_).ends_with(".toml") ? name_ : name_ + ".toml";
  if (downloads) std::ranges::replace(name, '/', '-');
  const fs::path path = platform::pathFrom(folder_, name);
  std::error_code unreadable;
  const bool replaces = !downloads && fs::exists(path, unreadable);
  ui.gap(6);
  // Replacing a file cannot be undone, so Enter in the name only leads to the button.
  if (entered && replaces) imgui_bridge::focusNextItem();
  const bool pressed = ui.button(replaces ? "Replace###save" : "Save###save",
                                 replaces ? Look::Plain : Look::Bold, palette::refusal, -1);
  ui.remember("submit");
  return !name_.empty() && (pressed || (entered && !replaces)) ? std::optional(path) : std::nullopt;
}

}  // namespace scree
