// What the browser keeps, and how the site loads.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { gridOf, levelOf, native, openHost, root, site } from "./player.mjs";
import { host, profile, visit, visitIn } from "./visits.mjs";

const blank = levelOf("..... ..... ..... ..... .....");

async function paintWall(player, column, row) {
  await player.click("tool_wall");
  await player.click(await player.cell(column, row));
  await player.state();
}

/** The texts of the stored files whose paths hold `part`. */
function stored({ page }, part) {
  return page.evaluate(async (wanted) => {
    const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await outcome(indexedDB.open("scree"));
    const records = await outcome(database.transaction("files").objectStore("files").getAll());
    return records.filter(({ path }) => path.includes(wanted)).map(({ bytes }) => new TextDecoder().decode(bytes));
  }, part);
}

async function storedOnce(player, part, holds) {
  for (let tries = 0; tries < 600; ++tries, await player.page.waitForTimeout(100)) {
    const texts = await stored(player, part);
    if (holds(texts)) return texts;
  }
  assert.fail(`${part} holds ${JSON.stringify(await stored(player, part))}`);
}

async function solve(player, name) {
  const text = readFileSync(join(root, "assets/levels/puzzles/1-first-cuts", name), "utf8");
  await player.open(name.slice(0, 2), text.replace(/^title = .*/m, ""));
  const height = text.match(/^grid = '''\n([^']*)/m)[1].trim().split("\n").length;
  for (const [, side, row] of text.matchAll(/^(left|right) (\d+)$/gm)) {
    await player.click(await player.place("world", side === "left" ? 0.1 : 0.9, 1 - (row - 0.5) / height));
    await player.press("Enter");
    await player.grid();
  }
}

test("the last move and a setting survive a reload at once", async (t) => {
  const player = await visit(t);
  await player.open("mine", blank);
  await paintWall(player, 1, 1);
  await player.click(await player.cell(2, 1));
  await player.press("m");
  assert.equal((await player.reload()).title, "mine");
  assert.equal(await player.grid(), gridOf("##... ..... ..... ..... ....."));
  assert.match((await stored(player, "settings"))[0], /muted = true/);
});

test("an older level takes today's rules with the first act, and keeps them through a reload", async (t) => {
  const player = await visit(t);
  await player.open("older", blank.replace("format = 3", "format = 1"));
  await paintWall(player, 1, 1);
  await player.until("notices.includes('older Scree')");
  await player.reload();
  await paintWall(player, 2, 1);
  const [text] = await storedOnce(player, "autosaves/2", ([saved]) => /stroke wall 1 2 5/.test(saved));
  assert.equal(text.match(/^rules 3$/gm).length, 1);
  assert.equal(await player.grid(), gridOf("##... ..... ..... ..... ....."));
});

test("two tabs keep their own work, and both their progress", async (t) => {
  const context = await profile(t);
  const first = await visitIn(t, context);
  await first.open("first", blank);
  await paintWall(first, 1, 1);
  await storedOnce(first, "autosaves/2", (texts) => texts.length === 1);

  const second = await visitIn(t, context);
  assert.notEqual((await second.state()).title, "first");
  await second.open("second", blank);
  await paintWall(second, 5, 5);
  await solve(first, "01-one-thread.toml");
  await solve(second, "02-left-and-right.toml");
  await storedOnce(first, "progress", ([text]) => text?.match(/\[\[solved]]/g).length === 2);
  const titles = (await stored(first, "autosaves/2")).map((text) => text.match(/^title = "(.*)"/m)[1]);
  assert.deepEqual(titles.sort(), ["first", "second"]);
});

test("each tab reloads to its own, at once and after a link that is cut short", async (t) => {
  const context = await profile(t);
  const tabs = new Map();
  for (const title of ["drawn", "also drawn", "only viewed", "also viewed"]) {
    const player = await visitIn(t, context);
    await player.open(title, blank);
    if (title.includes("drawn")) await paintWall(player, tabs.size + 1, 1);
    tabs.set(title, { player, grid: await player.grid() });
  }
  for (const [title, { player, grid }] of tabs) {
    await player.page.bringToFront();
    assert.equal((await player.reload()).title, title);
    assert.equal(await player.grid(), grid);
  }
  const { player } = tabs.get("drawn");
  await player.page.bringToFront();
  await player.page.goto("about:blank");
  await player.page.goto(`${host.address}#scree1:99:eJxLyy`);
  assert.match((await player.until("title === 'drawn'")).notices, /damaged or incomplete/);
  await paintWall(player, 3, 3);
  const works = await storedOnce(player, "autosaves/2", (texts) => texts.some((text) => /position = \[2,/.test(text)));
  assert.equal(works.length, 2, "a reload goes on in the same autosave");
});

test("what is drawn in the air is still there after a reload, and for the reader of a link", async (t) => {
  const player = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await player.open("mine", blank);
  await player.press("Space", "5");
  await player.click(await player.cell(3, 1));
  await player.press("Control+c");
  await player.until("notices.includes('Copied a link')");
  const friend = await visit(t, { address: await player.page.evaluate(() => navigator.clipboard.readText()) });
  await player.reload();
  for (const each of [player, friend]) {
    assert.equal((await each.state()).paused, true);
    await each.press("3");
    for (const column of [2, 3, 4]) await each.click(await each.cell(column, 3));
    await each.press("Enter");
    assert.equal(await each.grid(), gridOf("..... ..o.. .###. ..... ....."));
  }
});

test("a setting that is changed in one tab leaves another tab's alone", async (t) => {
  const context = await profile(t);
  const [first, second] = [await visitIn(t, context), await visitIn(t, context)];
  await first.press("p");
  await storedOnce(second, "settings", ([text]) => /preview = false/.test(text));
  await second.press("m");
  const [text] = await storedOnce(first, "settings", ([text]) => /muted = true/.test(text));
  assert.match(text, /preview = false/);
});

test("a link that is too long for a chat comes with a file to send", async (t) => {
  const player = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await player.click("levels");
  await player.click("01-stalactite-cave.toml");
  await player.until("title === 'Stalactite cave'");
  await player.press("Control+c");
  await player.until("notices.includes('chat programs')");
  await player.click("offer");
  const { bytes } = await player.download(() => player.click("submit"));
  assert.equal(native(["skip", "-"], bytes), await player.grid());
});

test("two tabs with no locks that take up one piece of work both keep it", async (t) => {
  const context = await profile(t, { prepare: () => delete Navigator.prototype.locks });
  const first = await visitIn(t, context);
  await first.open("shared", blank);
  await paintWall(first, 1, 1);
  await storedOnce(first, "autosaves/2", (texts) => texts.length === 1);
  const second = await visitIn(t, context);
  await paintWall(second, 5, 5);
  const [theirs] = await storedOnce(second, "autosaves/2", ([text]) => /position = \[2,/.test(text));
  await paintWall(first, 3, 3);
  const both = await storedOnce(first, "autosaves/2", (texts) => texts.length === 2);
  assert.ok(both.includes(theirs));
});

test("forbidden storage is reported, and the game plays", async (t) => {
  const prepare = () =>
    (indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    });
  const player = await visit(t, { prepare });
  await player.until("notices.includes('storage is not available')");
  await player.open("mine", blank);
  await paintWall(player, 1, 1);
  assert.equal(await player.grid(), gridOf("#.... ..... ..... ..... ....."));
});

test("full storage is reported, and the work is stored once there is room", async (t) => {
  const context = await profile(t);
  const limit = async (quotaSize) =>
    tools.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.address).origin, quotaSize });
  const tools = await context.newCDPSession(await context.newPage());
  await limit(1);
  const player = await visitIn(t, context);
  await player.open("mine", blank);
  await paintWall(player, 1, 1);
  await player.until("notices.includes('storage is full')");
  await player.page.waitForTimeout(1500);
  await limit(undefined);
  await player.press("m");
  await storedOnce(player, "autosaves/2", (texts) => texts.length === 1);
});

test("after one visit it plays with no network", async (t) => {
  const own = await openHost();
  const player = await visit(t, { address: own.address });
  await player.page.evaluate(() => navigator.serviceWorker.ready);
  own.close();
  await player.tools.send("Network.clearBrowserCache");
  await player.reload();
  await player.click("levels");
  await player.click("02-hourglass.toml");
  await player.until("title === 'Hourglass'");
});

test("where it cannot run or load, it says so", async (t) => {
  const messageIn = async (context) => {
    const page = await context.newPage();
    await page.goto(host.address);
    await page.waitForSelector("#again");
    return page.textContent("#message");
  };
  assert.match(await messageIn(await profile(t, { prepare: () => delete window.WebAssembly })), /WebAssembly/);
  const cutOff = await profile(t);
  await cutOff.route("**/scree.bin", (route) => route.fulfill({ status: 404 }));
  assert.match(await messageIn(cutOff), /could not be loaded: the server answered 404/);
});

test("the site is at most 2.5 MB gzipped", (t) => {
  const files = readdirSync(site, { recursive: true }).filter((name) => name.includes("."));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(site, name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 500_000 && bytes <= 2_500_000);
});
