// The game by mouse and keys.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { gridOf, levelOf, native, pretendAGraphicsCard, root } from "./player.mjs";
import { visit } from "./visits.mjs";

const hanging = levelOf("..#.. ..*.. ..*.. ..*.. .....");
const permissions = ["clipboard-read", "clipboard-write"];

async function throwPourAndSkip(player) {
  await player.open("hanging", hanging);
  await player.click(await player.cell(1, 2));
  await player.click("tool_pour");
  await player.click(await player.cell(5, 1));
  await player.click("skip");
  assert.equal(await player.grid(), gridOf("..#.. ..... ..... ..*.. ..*.o"));
}

/** How many colours a screenshot has. */
async function coloursShown({ page }) {
  return page.evaluate(
    async (picture) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${picture}`)).blob());
      const easel = new OffscreenCanvas(image.width, image.height).getContext("2d");
      easel.drawImage(image, 0, 0);
      return new Set(new Uint32Array(easel.getImageData(0, 0, image.width, image.height).data.buffer)).size;
    },
    (await page.screenshot()).toString("base64"),
  );
}

test("it throws, pours and skips, with a pixel for each of a fine screen's", async (t) => {
  const player = await visit(t, { device: { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 } });
  await throwPourAndSkip(player);
  assert.deepEqual(await player.page.evaluate(() => [canvas.width, canvas.height]), [1280, 800]);
  assert.ok((await coloursShown(player)) > 200);
  assert.equal(await player.page.evaluate(() => typeof SharedArrayBuffer), "undefined");
});

test("it draws with WebGL where there is a graphics card", async (t) => {
  const player = await visit(t, { prepare: pretendAGraphicsCard });
  await throwPourAndSkip(player);
  assert.equal(await player.page.evaluate(() => canvas.getContext("2d")), null);
  assert.ok((await coloursShown(player)) > 200);
});

test("every shipped level skips to its native grid", async (t) => {
  const player = await visit(t);
  const folder = join(root, "assets/levels");
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".toml"));
  assert.ok(names.length > 60);
  for (const name of names) {
    const level = readFileSync(join(folder, name), "utf8").replace(/^title = .*/m, "");
    // With its solution played, a puzzle has more to get wrong. A drawing comes before the taps.
    const listed = (key) => level.match(new RegExp(`^${key} = '{3}([^]*?)'{3}`, "m"))?.[1] ?? "";
    const moves = /^ink = /m.test(level) ? listed("solution") + listed("moves") : listed("moves") + listed("solution");
    const text = listed("solution") ? level.replace(/^(moves|solution) = [^]*/m, `moves = """${moves}"""`) : level;
    await player.open(name.replace(/\W/g, "-"), text);
    await player.press("Enter");
    assert.ok((await player.grid()) === native(["skip", "-"], text), name);
  }
});

test("every tumble ends on its native grid", async (t) => {
  const player = await visit(t);
  const folder = join(root, "tests/tumbles");
  const names = readdirSync(folder).filter((name) => name.endsWith(".toml"));
  assert.ok(names.length >= 12);
  for (const name of names) {
    const text = readFileSync(join(folder, name), "utf8");
    await player.open(name.replace(/\W/g, "-"), text);
    await player.press("Enter");
    assert.ok((await player.grid()) === native(["skip", "-"], text), name);
  }
});

test("frames go on during a long skip, and Esc calls it off", async (t) => {
  const player = await visit(t);
  let seed = 1;
  const cell = () => "*oooooo..."[((seed = (seed * 48271) % 2147483647) >> 8) % 10];
  const rows = Array.from({ length: 3000 }, () => Array.from({ length: 3000 }, cell).join(""));
  await player.open("speckled", levelOf(rows.join(" ")));
  await player.page.keyboard.press("Enter");
  await player.until("progress");
  await player.frames(10);
  await player.page.keyboard.press("Escape");
  assert.ok(!(await player.until("!working && notices.includes('Cancelled')")).finished);
});

test("a hint is found, and a GIF is made and downloaded", async (t) => {
  const player = await visit(t);
  await player.click("puzzles");
  await player.click("02-left-and-right.toml");
  await player.until("title === 'Left and right'");
  await player.press("h");
  await player.until("notices.includes('Throw from')");
  await player.open("hanging", hanging);
  await player.click(await player.cell(1, 2));
  const { name, bytes } = await player.download(() => player.press("Shift+F2"));
  assert.deepEqual([name, bytes.toString("latin1", 0, 6)], ["hanging-1.gif", "GIF89a"]);
});

test("a file opens by the picker, and saves as a download under a name from an input method", async (t) => {
  const player = await visit(t);
  await player.click("levels");
  await player.click("Files");
  const [picker] = await Promise.all([player.page.waitForEvent("filechooser"), player.click("choose_a_file")]);
  await picker.setFiles({ name: "동굴.toml", mimeType: "text/plain", buffer: Buffer.from(hanging) });
  await player.until("title === '동굴' && !dialog");
  await player.click(await player.cell(1, 2));

  await player.askForAName();
  await player.press("a", "b", "Backspace", "Space");
  for (const text of ["ㅁ", "모", "몰"])
    await player.tools.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  await player.page.keyboard.insertText("모래");
  await player.frames(20);
  const { name, bytes } = await player.download(() => player.press("Enter"));
  assert.equal(name, "a 모래.toml");
  assert.equal(native(["skip", "-"], bytes), gridOf("..#.. ..... ..... ..*.. ..*.."));
  await player.page.waitForFunction(() => document.title === "a 모래 - Scree");
});

test("letters and keys that come in one frame keep their order", async (t) => {
  const player = await visit(t);
  const { keyboard } = player.page;
  await player.askForAName();
  const typeInAHurry = async () => {
    await keyboard.insertText("dunk");
    await keyboard.press("Backspace");
    await keyboard.type("e");
    await keyboard.press("Home");
    await keyboard.type("a ");
    await keyboard.press("Enter");
  };
  assert.equal((await player.download(() => player.inOneFrame(typeInAHurry))).name, "a dune.toml");
});

test("a field takes what is pasted into it, and gives back what was cut", async (t) => {
  const player = await visit(t, { permissions });
  const { keyboard } = player.page;
  await player.page.evaluate(() => navigator.clipboard.writeText("red "));
  await player.askForAName();
  await player.press("Control+v", "Shift+Insert");
  await keyboard.down("Control");
  await player.press("a", "x");
  await player.frames(10);
  assert.equal(await player.page.evaluate(() => navigator.clipboard.readText()), "red red ");
  await player.press("v", "v");
  await keyboard.up("Control");
  await keyboard.type("dune");
  assert.equal((await player.download(() => player.press("Enter"))).name, "red red red red dune.toml");
});

test("a key that comes in the frame of a paste goes by their order", async (t) => {
  const player = await visit(t, { permissions: ["clipboard-write"] });
  const pausedAfter = async (title, keys) => {
    await player.page.evaluate((text) => navigator.clipboard.writeText(text), levelOf("...", `title = '${title}'`));
    await player.inOneFrame(async () => {
      for (const key of keys) await player.page.keyboard.press(key);
    });
    await player.until(`title === '${title}'`);
    return (await player.state()).paused;
  };
  assert.equal(await pausedAfter("first", ["Space", "Control+v"]), false);
  assert.equal(await pausedAfter("second", ["Control+v", "Space"]), true);
});

test("a bad file is refused by its name and line, and the world stays", async (t) => {
  const player = await visit(t);
  await player.open("hanging", hanging);
  await player.drop("bad.toml", levelOf("... .?."));
  assert.equal((await player.until("/^bad.toml:5/.test(notices)")).title, "hanging");
});

test("a link plays its level: opened, followed, pasted, and on the desktop", async (t) => {
  const player = await visit(t, { permissions });
  await throwPourAndSkip(player);
  const played = await player.grid();
  await player.press("Control+c");
  await player.until("notices.includes('Copied a link')");
  const link = await player.page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /^http:.*\/some\/where\/#scree1:/);
  assert.equal(native(["skip", link]), played);

  const friend = await visit(t, { address: link });
  assert.equal(await friend.grid(), played);
  assert.ok(!friend.page.url().includes("#"));
  for (const follow of [() => player.page.evaluate((to) => (location = to), link), () => player.press("Control+v")]) {
    await player.open("other", levelOf("..."));
    await follow();
    await player.until("title === 'hanging'");
    assert.equal(await player.grid(), played);
  }
  await friend.page.evaluate((to) => (location = to), link.slice(0, -12));
  await friend.until("notices.includes('damaged or incomplete')");
});

test("where the clipboard is forbidden, the link is shown", async (t) => {
  const prepare = () => (navigator.clipboard.writeText = () => Promise.reject(new Error("forbidden")));
  const player = await visit(t, { prepare });
  await player.press("Control+c");
  await player.page.waitForSelector("dialog[open]");
  assert.match(await player.page.inputValue("dialog textarea"), /#scree1:/);
});

test("a new world has a key that the browser does not keep", async (t) => {
  const player = await visit(t);
  await player.press("Shift+N");
  await player.click("submit");
  await player.until("title === 'New world'");
});

test("a throw is heard", async (t) => {
  const prepare = () => {
    const { getChannelData } = AudioBuffer.prototype;
    AudioBuffer.prototype.getChannelData = function (channel) {
      const samples = getChannelData.call(this, channel);
      queueMicrotask(() => (window.heard ||= samples.some((sample) => Math.abs(sample) > 0.01)));
      return samples;
    };
  };
  const player = await visit(t, { prepare });
  await player.open("hanging", hanging);
  await player.click(await player.cell(1, 2));
  await player.until("window.heard");
});

test("a hint looks 400 actions ahead on a fibre's small stack", async (t) => {
  // A hint gives up after some seconds, which a busy machine must not use up.
  const prepare = () => {
    const now = performance.now.bind(performance);
    performance.now = () => now() / 10;
  };
  const player = await visit(t, { prepare });
  const rules = "[budget]\nsides = 'alternate'\n[[goals]]\nkind = 'clear'\ncells = [[1, 1, 400, 1]]\n";
  await player.open("deep", levelOf("*".repeat(400)) + rules);
  await player.press("h");
  await player.until("notices.includes('Throw from the left')");
});
