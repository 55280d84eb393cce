// Asks the browser not to clear the player's work of its own accord.

const warned = "scree warned of seven days";

/** `warn` is called once in the life of the site's data, and only where a limit is known to apply. */
export async function askToKeepTheWork(warn) {
  // A page that is not on HTTPS cannot ask.
  if (await navigator.storage?.persist()) return;
  // Every browser on an iPhone is Safari underneath. A site on the Home Screen has no such limit.
  if (!navigator.vendor.startsWith("Apple") || navigator.standalone || localStorage.getItem(warned)) return;
  localStorage.setItem(warned, "yes");
  warn("Safari may erase your work and progress after seven days without a visit. Use Save to download a level.");
}
