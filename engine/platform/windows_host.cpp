// The rest of host.hpp for Windows.
#include <windows.h>
// After windows.h, which they need.
#include <shlobj.h>
#include <wincodec.h>
#include <wrl/client.h>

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

std::string bytesIn(HGLOBAL memory, std::size_t most) {
  if (memory == nullptr || GlobalSize(memory) > most) return {};
  const std::shared_ptr<void> bytes(GlobalLock(memory), [=](void*) { GlobalUnlock(memory); });
  return bytes ? std::string(static_cast<const char*>(bytes.get()), GlobalSize(memory)) : "";
}

/// Empty if Windows cannot make one, or it would be more than `most` bytes.
std::string pngOf(HBITMAP bitmap, std::size_t most) {
  using Microsoft::WRL::ComPtr;
  if (bitmap == nullptr || FAILED(CoInitializeEx(nullptr, COINIT_MULTITHREADED))) return {};
  const std::shared_ptr<void> leaving(nullptr, [](void*) { CoUninitialize(); });
  ComPtr<IWICImagingFactory> factory;
  ComPtr<IWICBitmap> pixels;
  ComPtr<IStream> file;
  ComPtr<IWICBitmapEncoder> encoder;
  ComPtr<IWICBitmapFrameEncode> frame;
  HGLOBAL memory = nullptr;
  // A screenshot's fourth channel is often all zero, which would make it transparent.
  const bool made =
      CoCreateInstance(CLSID_WICImagingFactory, nullptr, CLSCTX_INPROC_SERVER,
                       IID_PPV_ARGS(factory.GetAddressOf())) == S_OK &&
      factory->CreateBitmapFromHBITMAP(bitmap, nullptr, WICBitmapIgnoreAlpha, &pixels) == S_OK &&
      CreateStreamOnHGlobal(nullptr, TRUE, &file) == S_OK &&
      factory->CreateEncoder(GUID_ContainerFormatPng, nullptr, &encoder) == S_OK &&
      encoder->Initialize(file.Get(), WICBitmapEncoderNoCache) == S_OK &&
      encoder->CreateNewFrame(&frame, nullptr) == S_OK && frame->Initialize(nullptr) == S_OK &&
      frame->WriteSource(pixels.Get(), nullptr) == S_OK && frame->Commit() == S_OK &&
      encoder->Commit() == S_OK && GetHGlobalFromStream(file.Get(), &memory) == S_OK;
  return made ? bytesIn(memory, most) : "";
}

struct Script {
  char32_t first;
  char32_t last;
  const char* font;
};

/// The fonts that come with Windows. The first that is installed and covers the letter is taken.
constexpr std::array<Script, 10> scripts{{{0xAC00, 0xD7FF, "malgun.ttf"},
                                          {0x1100, 0x11FF, "malgun.ttf"},
                                          {0x3130, 0x318F, "malgun.ttf"},
                                          {0x2E80, 0xFFEF, "msyh.ttc"},
                                          {0x2E80, 0xFFEF, "msgothic.ttc"},
                                          {0x2190, 0x2BFF, "seguisym.ttf"},
                                          {0x0900, 0x0DFF, "Nirmala.ttf"},
                                          {0x1F000, 0x1FAFF, "seguiemj.ttf"},
                                          {0x20000, 0x2FFFF, "simsunb.ttf"},
                                          {0x0000, 0xFFFF, "segoeui.ttf"}}};

}  // namespace

bool askedToEnd() { return false; }

std::filesystem::path dataFolder() { return knownFolder(FOLDERID_RoamingAppData) / "Scree"; }

std::string clipboardBytes(std::size_t most) {
  if (OpenClipboard(nullptr) == 0) return {};
  const std::shared_ptr<void> closing(nullptr, [](void*) { CloseClipboard(); });
  if (HANDLE png = GetClipboardData(RegisterClipboardFormatW(L"PNG"))) return bytesIn(png, most);
  // An office program offers a picture of the text that it has copied.
  if (IsClipboardFormatAvailable(CF_UNICODETEXT) != 0) return {};
  // Windows makes this of any kind of DIB.
  return pngOf(static_cast<HBITMAP>(GetClipboardData(CF_BITMAP)), most);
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
