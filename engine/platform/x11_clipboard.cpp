// The clipboard under X11, beyond what SDL reads of it: pictures, and whatever comes in parts.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <poll.h>

#include <algorithm>
#include <vector>

#include "engine/platform/host.hpp"

namespace scree::platform {
namespace {

/// A connection of its own, so that the window's events are left alone.
class ClipboardReader {
 public:
  explicit ClipboardReader(Display* display)
      : display_(display),
        window_(XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)),
        property_(atom("SCREE_PASTE")) {
    XSelectInput(display, window_, PropertyChangeMask);
  }

  /// `targets` is what read() gave for "TARGETS".
  bool isAmong(const std::string& targets, const char* type) {
    std::vector<Atom> atoms(targets.size() / sizeof(Atom));
    std::copy_n(targets.data(), atoms.size() * sizeof(Atom), reinterpret_cast<char*>(atoms.data()));
    return std::ranges::count(atoms, atom(type)) > 0;
  }

  std::string read(const char* type, std::size_t most) {
    XConvertSelection(display_, atom("CLIPBOARD"), atom(type), property_, window_, CurrentTime);
    XEvent event{};
    if (!await(SelectionNotify, event) || event.xselection.property == None) return {};
    while (XCheckTypedEvent(display_, PropertyNotify, &event) != 0) {
    }
    std::string bytes;
    if (take(bytes) != atom("INCR")) return bytes;
    // Each part is asked for by deleting the last, and an empty one ends them.
    for (bytes.clear(); bytes.size() <= most && await(PropertyNotify, event);) {
      if (event.xproperty.state != PropertyNewValue) continue;
      const std::size_t before = bytes.size();
      take(bytes);
      if (bytes.size() == before) return bytes;
    }
    return {};
  }

 private:
  Atom atom(const char* name) { return XInternAtom(display_, name, False); }

  bool await(int type, XEvent& event) {
    constexpr int patience = 2000;
    pollfd connection{XConnectionNumber(display_), POLLIN, 0};
    while (XCheckTypedEvent(display_, type, &event) == 0) {
      if (poll(&connection, 1, patience) <= 0) return false;
    }
    return true;
  }

  /// Adds what the owner has left to `bytes`, and returns its type.
  Atom take(std::string& bytes) {
    Atom type = None;
    int bits = 0;
    unsigned long items = 0;
    unsigned long rest = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(display_, window_, property_, 0, 1 << 26, True, AnyPropertyType, &type,
                       &bits, &items, &rest, &data);
    const std::unique_ptr<void, int (*)(void*)> owned(data, XFree);
    if (owned)
      bytes.append(reinterpret_cast<const char*>(data), items * (bits == 32 ? sizeof(long) : 1));
    return type;
  }

  Display* display_;
  ::Window window_;
  Atom property_;
};

}  // namespace

std::string clipboardBytes(std::size_t most) {
  const std::unique_ptr<Display, int (*)(Display*)> display(XOpenDisplay(nullptr), XCloseDisplay);
  if (!display) return {};
  ClipboardReader reader(display.get());
  const std::string targets = reader.read("TARGETS", most);
  // The last kinds cannot be opened, but the player can then be told why.
  for (const char* const type :
       {"image/png", "image/jpeg", "UTF8_STRING", "image/webp", "image/avif", "image/heic",
        "image/bmp", "image/gif", "image/tiff"}) {
    if (reader.isAmong(targets, type)) return reader.read(type, most);
  }
  return {};
}

}  // namespace scree::platform
