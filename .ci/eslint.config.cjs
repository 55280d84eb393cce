// Run by .ci/eslint. Paths are from the top of the tree, and a new file is linted without being named.
// This is CommonJS because only require() looks in NODE_PATH, where the packages are.
const js = require("@eslint/js");
const globals = require("globals");

const serviceWorker = "game/web/offline.js";
// These are older than the check, and do not pass it. Add no others.
const exempt = ["tests/browser/platforms.test.mjs", "tests/browser/touch.test.mjs"];
// What index.html and start.js put in the page's global scope.
const page = { ...globals.browser, canvas: "readonly", scree: "readonly", showFailure: "readonly" };

module.exports = [
  { ignores: ["build*/", ".cache/", ...exempt] },
  js.configs.recommended,
  { files: ["**/*.js"], ignores: [serviceWorker], languageOptions: { globals: page } },
  {
    files: [serviceWorker],
    languageOptions: { sourceType: "script", globals: globals.serviceworker },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  // The browser's tests hand some of their functions to the page, and those run there.
  { files: ["tests/browser/**"], languageOptions: { globals: page } },
];
