// Drawing against the live ending, a photograph in sand, and the daily puzzle, all on a phone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { native, phone, root } from "./player.mjs";
import { visit } from "./visits.mjs";

const onAPhone = { device: phone, permissions: ["clipboard-read", "clipboard-write"] };

async function linkFrom(player, ...buttons) {
  for (const button of buttons) await player.tap(button);
  await player.until("notices.includes('Copied a link')");
  return player.page.evaluate(() => navigator.clipboard.readText());
}

test("a ramp is drawn by a finger, survives a reload, and ends as it does natively", async (t) => {
  const player = await visit(t, onAPhone);
  await player.open("One line", readFileSync(join(root, "assets/levels/puzzles/12-first-lines/1-one-line.toml"), "utf8"));
  await player.swipe(await player.place("world", 0.65, 0.27), await player.place("world", 0.39, 0.62));
  await player.until("moves === 2 && endingBehind === 0 && !storing");
  await player.reload();
  await player.tap("skip");
  await player.until("places.next_puzzle");
  const link = await linkFrom(player, "menu", "copy_replay");
  assert.equal(await player.grid(), native(["skip", link]));
});

test("a photograph becomes a link that opens at the start, and a GIF that loops", async (t) => {
  const player = await visit(t, onAPhone);
  const began = performance.now();
  await player.tap("menu");
  const [picker] = await Promise.all([player.page.waitForEvent("filechooser"), player.tap("sand_picture")]);
  await picker.setFiles(join(root, "docs/images/game.png"));
  const address = await linkFrom(player, "Copy link");
  const linked = performance.now();
  const { bytes } = await player.download(() => player.tap("Save GIF"));
  t.diagnostic(`link in ${Math.round(linked - began)} ms, and GIF in ${Math.round(performance.now() - began)} ms`);
  assert.ok(bytes.includes("NETSCAPE2.0"));

  const friend = await visit(t, { device: phone, address });
  await friend.until("!paused && !finished");
  await friend.tap("skip");
  assert.equal(await friend.grid(), native(["skip", address]));
});

test("a day's puzzle is the one that the command line prints", async (t) => {
  const player = await visit(t, onAPhone);
  for (const button of ["puzzles", "Daily", "today"]) await player.tap(button);
  const { title } = await player.until("/^\\d{4}-/.test(title)");
  const link = await linkFrom(player, "menu", "copy");
  assert.equal(native(["convert", link]), native(["daily", title.slice(0, 10)]));
});
