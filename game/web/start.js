// Loads the game, and starts it.
import { Page } from "./page.js";
import createGame from "./scree.js";
import { Storage } from "./storage.js";

async function fetchProgram() {
  const progress = document.getElementById("progress");
  document.getElementById("message").textContent = "Loading Scree…";
  progress.hidden = false;
  const response = await fetch(new URL("scree.bin", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

async function start() {
  const game = await createGame({
    wasmBinary: await fetchProgram(),
    canvas: document.getElementById("canvas"),
    // SDL's software renderer asks for this.
    createContext: (canvas) => canvas.getContext("2d", { alpha: false }),
  });
  const storage = new Storage(game.FS, (text) => game.page.tell("Problem", text));
  game.page = new Page(game, storage);
  await storage.load();
  addEventListener("error", (event) => {
    if (event.filename.endsWith("/scree.js") || event.error instanceof WebAssembly.RuntimeError)
      game.page.fail(event.message);
  });
  game.callMain();
  window.scree = {
    state: () => ({ ...JSON.parse(game.describe()), storing: storage.busy }),
    grid: () => game.printCells(),
  };
  // Without it the game still plays, only not offline.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

start().catch(({ message }) => {
  const tooOld = "Scree needs a browser of 2023 or later, whose WebAssembly has SIMD.";
  showFailure(message.includes("CompileError") ? tooOld : `Scree could not be loaded: ${message}`);
});
