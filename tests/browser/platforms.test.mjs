// The ways of WebKit, macOS and iOS, each against a stand-in in Chromium; and what only a page does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { gridOf, levelOf, phone, root } from "./player.mjs";
import { visit } from "./visits.mjs";

const blank = levelOf("..... ..... ..... ..... .....");
const fault = (name) => readFileSync(join(root, "tests/faults", name));

async function paintWall(player, column, row) {
  await player.click("tool_wall");
  await player.click(await player.cell(column, row));
  await player.state();
}

async function pick(player, name, buffer) {
  await player.page.setInputFiles("#picker", { name, mimeType: "application/octet-stream", buffer });
}

test("a file is picked where click() works only during the touch itself", async (t) => {
  const prepare = () => (HTMLInputElement.prototype.click = () => {});
  const player = await visit(t, { device: phone, prepare });
  await player.tap("levels");
  await player.tap("Files");
  const [picker] = await Promise.all([player.page.waitForEvent("filechooser"), player.tap("choose_a_file")]);
  await picker.setFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(blank) });
  await player.until("title === 'mine' && !dialog");

  await player.page.evaluate(() => (picker.disabled = true));
  await player.tap("levels");
  await player.tap("Files");
  await player.tap("choose_a_file");
  await player.until("notices.includes('would not show its files')");
});

test("where the clipboard may not be read, a field takes what is pasted or put in", async (t) => {
  const prepare = () => (navigator.clipboard.read = () => Promise.reject(new DOMException("", "NotAllowedError")));
  const player = await visit(t, { device: phone, prepare, permissions: ["clipboard-write"] });
  const { page } = player;
  const askToPaste = async () => {
    await player.tap("menu");
    await player.tap("paste");
    await page.waitForSelector("#pasting[open] [contenteditable]:focus");
  };
  await page.evaluate((text) => navigator.clipboard.writeText(text), levelOf("...", "title = 'pasted'"));
  await askToPaste();
  await player.press("Control+v");
  await player.until("title === 'pasted' && !pasting.open");

  await askToPaste();
  await page.keyboard.insertText(levelOf("...", "title = 'put in'"));
  await page.tap("#pasting [value=open]");
  await player.until("title === 'put in' && !pasting.open");
});

test("with no keyup under Cmd, each press counts", async (t) => {
  const player = await visit(t);
  const { keyboard } = player.page;
  const pressForGood = async (letter) => {
    const [code, windowsVirtualKeyCode] = [`Key${letter}`, letter.charCodeAt(0)];
    const event = { type: "rawKeyDown", key: letter.toLowerCase(), code, windowsVirtualKeyCode, modifiers: 4 };
    await player.tools.send("Input.dispatchKeyEvent", event);
    await player.frames();
  };
  await player.open("mine", blank);
  await paintWall(player, 1, 1);
  await keyboard.down("Meta");
  for (const _ of ["first", "second"]) assert.equal((await player.download(() => pressForGood("S"))).name, "mine.toml");
  await keyboard.up("Meta");
  await keyboard.down("Meta");
  await player.download(() => pressForGood("S"));
});

test("sound that the system has stopped comes back with a touch, or with the page", async (t) => {
  const prepare = () => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.sound = this;
      }
    };
  };
  const player = await visit(t, { device: phone, prepare });
  await player.tap("pause");
  const comeBack = () => document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  for (const wake of [() => player.tap("pause"), () => player.page.evaluate(comeBack)]) {
    // By then SDL has stopped trying to start it.
    await player.until("window.sound?.state === 'running' && sound.currentTime > 0.5");
    await player.page.evaluate(() => sound.suspend());
    await player.frames(10);
    assert.equal(await player.page.evaluate(() => sound.state), "suspended");
    await wake();
    await player.until("sound.state === 'running'");
  }
});

test("work is stored after the connection to the database was closed, or lost in mid-write", async (t) => {
  const prepare = () => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...words) {
      const begun = transaction.apply((window.connection = this), words);
      if (this.lost) queueMicrotask(() => begun.abort());
      return begun;
    };
  };
  const player = await visit(t, { prepare });
  await player.open("mine", blank);
  let column = 0;
  for (const mishap of [() => connection.close(), () => (connection.lost = true)]) {
    await player.until("!storing");
    await player.page.evaluate(() => (window.old = connection));
    await player.page.evaluate(mishap);
    await paintWall(player, ++column, 1);
    assert.doesNotMatch((await player.until("connection !== old && !storing")).notices, /storage/);
  }
  await player.reload();
  assert.equal(await player.grid(), gridOf("##... ..... ..... ..... ....."));
});

/** Returns what the player is told once the first work has asked for lasting storage. */
async function noticesOnFirstWork(player) {
  await player.open("mine", blank);
  await paintWall(player, 1, 1);
  await player.until("window.asked");
  return (await player.state()).notices;
}

test("lasting storage is asked for with the first work, and only Safari's refusal is told, once", async (t) => {
  const prepare = () => {
    const { vendor = "Google Inc.", grants = false } = JSON.parse(localStorage.browser ?? "{}");
    Object.defineProperty(navigator, "vendor", { value: vendor });
    navigator.storage.persist = async () => (window.asked = true) && grants;
  };
  const player = await visit(t, { prepare });
  await player.open("only seen", blank);
  await player.state();
  assert.equal(await player.page.evaluate(() => window.asked), undefined);
  assert.doesNotMatch(await noticesOnFirstWork(player), /seven days/);
  for (const [grants, told] of [[true, false], [false, true], [false, false]]) {
    await player.page.evaluate((its) => (localStorage.browser = JSON.stringify(its)), { vendor: "Apple", grants });
    await player.reload();
    assert.equal(/seven days/.test(await noticesOnFirstWork(player)), told);
  }
});

test("a field stays above a phone's keyboard, and its button is where it is seen", async (t) => {
  const player = await visit(t, { device: phone });
  const showDownTo = (value) =>
    player.page.evaluate((value) => {
      Object.defineProperty(visualViewport, "height", { value, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
      return canvas.getBoundingClientRect().top;
    }, value);
  // As much as a phone on its side leaves.
  const keyboardsTop = 120;
  assert.equal(await showDownTo(keyboardsTop), 0);
  await showDownTo(phone.viewport.height);
  await player.tap("menu");
  await player.tap("save_as");
  await player.until("document.activeElement === typing");
  // The button is on the field's line.
  const foot = await player.place("submit", 0.5, 1);
  assert.ok(foot.y > keyboardsTop);
  assert.equal(await showDownTo(phone.viewport.height), 0);
  const y = foot.y + (await showDownTo(keyboardsTop));
  assert.ok(y <= keyboardsTop && y > keyboardsTop - 40, `its foot is at ${y}`);
  await player.download(() => player.tap({ x: foot.x, y: y - 10 }));
  await player.until("canvas.getBoundingClientRect().top === 0");
});

test("emoji in a title are typed, saved and drawn", async (t) => {
  const player = await visit(t);
  await player.open("mine", blank);
  await player.askForAName();
  await player.page.keyboard.insertText("🌋👩‍🚀💥");
  await player.press("Backspace");
  const { bytes } = await player.download(() => player.press("Enter"));
  assert.match(bytes.toString(), /^title = "🌋👩‍🚀"$/mu);

  const looks = [];
  for (const title of ["🌋", "🌊", "\uFFFD", "🌋"]) {
    await player.open(title, blank);
    const { toolbar } = (await player.until("!notices")).places;
    await player.frames();
    const clip = { x: 0, y: toolbar.y + toolbar.height, width: 60, height: 30 };
    looks.push((await player.page.screenshot({ clip })).toString("base64"));
  }
  assert.deepEqual(looks.map((look) => looks.indexOf(look)), [0, 1, 2, 0]);
});

/** black-on-white.png, with nothing lost. */
const pictures = {
  webp: "UklGRiAAAABXRUJQVlA4TBQAAAAvB8AAAA8w//M///MfeJj/iP7HAQ==",
  bmp: `
    Qk2WAAAAAAAAADYAAAAoAAAACAAAAAQAAAABABgAAAAAAGAAAABgCQAAYAkAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA////////
    ////////////////////////////////////////////////////////////////////////////////////////`,
  avif: `
    AAAAIGZ0eXBhdmlmAAAAAGF2aWZtaWYxbWlhZk1BMUEAAADybWV0YQAAAAAAAAAoaGRscgAAAAAAAAAAcGljdAAAAAAAAAAAAAAAAGxpYmF2aWYA
    AAAADnBpdG0AAAAAAAEAAAAeaWxvYwAAAABEAAABAAEAAAABAAABGgAAADgAAAAoaWluZgAAAAAAAQAAABppbmZlAgAAAAABAABhdjAxQ29sb3IA
    AAAAamlwcnAAAABLaXBjbwAAABRpc3BlAAAAAAAAAAgAAAAEAAAAEHBpeGkAAAAAAwgICAAAAAxhdjFDgSAAAAAAABNjb2xybmNseAABAA0AAIAA
    AAAXaXBtYQAAAAAAAAABAAEEAQKDBAAAAEBtZGF0EgAKCDgIfsICGgBAMioQAACL1vk1+3kkGFMa4CB6dG/pc71nPgIQI0aGIe+prSbLCOwyKPTf
    OmM=`,
};

test("the browser decodes WebP, BMP and AVIF, and a kind that it cannot is named", async (t) => {
  const player = await visit(t);
  const gridOfPicture = async (name, bytes) => {
    await pick(player, name, bytes);
    await player.click("submit");
    await player.until(`title === "${name.split(".")[0]}" && !dialog`);
    return player.page.evaluate(() => scree.grid());
  };
  const wanted = await gridOfPicture("png.png", fault("black-on-white.png"));
  assert.match(wanted, /\*/);
  for (const [kind, bytes] of Object.entries(pictures))
    assert.equal(await gridOfPicture(`${kind}.${kind}`, Buffer.from(bytes, "base64")), wanted, kind);
  assert.match(await gridOfPicture("photo.webp", fault("picture.webp")), /[o*]/);
  await pick(player, "photo.heic", Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic"));
  await player.until("notices.includes('a HEIC picture; save it as a PNG or a JPEG')");
});

/** The names of the program's functions, as the linker and Asyncify know them. */
function linkedFunctions() {
  const map = readFileSync(join(root, "build-web/scree.map"), "utf8");
  const code = map.slice(map.search(/ CODE$/m), map.search(/ DATA$/m));
  return [...code.matchAll(/\.o\)?:\(.*\)\n.{26} +(.*)$/gm)].map(([, name]) => name);
}

test("fsync, which would wait for a page that is closing, is not in the program", () => {
  const calls = linkedFunctions().filter((name) => /^(rename|fsync|fdatasync)$/.test(name));
  assert.deepEqual(calls, ["rename"]);
});

test("never_paused.txt takes in no function of Scree's, and has no idle line", () => {
  const names = linkedFunctions();
  const isOurs = (name) => /^_ZZ*N[KRO]*5scree/.test(name);
  assert.ok(names.some((name) => isOurs(name) && name.includes("breathe")));
  for (const line of readFileSync(join(root, "game/web/never_paused.txt"), "utf8").trim().split("\n")) {
    const pattern = new RegExp(`^${line.replaceAll("*", ".*")}$`);
    const taken = names.filter((name) => pattern.test(name));
    assert.notDeepEqual(taken, [], line);
    assert.deepEqual(taken.filter(isOurs), [], line);
  }
});
