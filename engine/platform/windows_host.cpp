// The rest of host.hpp for Windows.
#include <windows.h>
// After windows.h, which it needs.
#include <shlobj.h>

#include <array>

#include "engine/platform/host.hpp"

namespace scree::platform {
namespace {

std::filesystem::path knownFolder(const KNOWNFOLDERID& id) {
  wchar_t* name = nullptr;
  const bool found = SHGetKnownFolderPath(id, 0, nullptr, &name) == S_OK;
  const std::unique_ptr<void, decltype(&CoTaskMemFree)> owned(name, CoTaskMemFree);
  return found ? name : L".";
}

struct Script {
  char32_t first;
  char32_t last;
  const char* font;
};

/// The fonts that come with Windows. The first that is installed and covers the letter is taken.
constexpr std::array<Script, 8> scripts{{{0xAC00, 0xD7FF, "malgun.ttf"},
                                         {0x1100, 0x11FF, "malgun.ttf"},
                                         {0x3130, 0x318F, "malgun.ttf"},
                                         {0x2E80, 0xFFEF, "msyh.ttc"},
                                         {0x2E80, 0xFFEF, "msgothic.ttc"},
                                         {0x2190, 0x2BFF, "seguisym.ttf"},
                                         {0x0900, 0x0DFF, "Nirmala.ttf"},
                                         {0x0000, 0xFFFF, "segoeui.ttf"}}};

}  // namespace

bool askedToEnd() { return false; }

std::filesystem::path dataFolder() { return knownFolder(FOLDERID_RoamingAppData) / "Scree"; }

std::string clipboardBytes(std::size_t most) {
  if (OpenClipboard(nullptr) == 0) return {};
  const std::shared_ptr<void> closing(nullptr, [](void*) { CloseClipboard(); });
  HANDLE picture = GetClipboardData(RegisterClipboardFormatW(L"PNG"));
  if (picture == nullptr || GlobalSize(picture) > most) return {};
  const std::shared_ptr<void> bytes(GlobalLock(picture), [=](void*) { GlobalUnlock(picture); });
  return bytes ? std::string(static_cast<const char*>(bytes.get()), GlobalSize(picture)) : "";
}

std::optional<FontFile> fontWith(char32_t letter) {
  for (const Script& script : scripts) {
    if (letter < script.first || letter > script.last) continue;
    std::filesystem::path path = knownFolder(FOLDERID_Fonts) / script.font;
    std::error_code unknown;
    if (std::filesystem::exists(path, unknown)) return FontFile{std::move(path)};
  }
  return std::nullopt;
}

}  // namespace scree::platform
