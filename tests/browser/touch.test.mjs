// The game on a phone, with no keys and no mouse.
import assert from "node:assert/strict";
import { test } from "node:test";

import { gridOf, levelOf, phone } from "./player.mjs";
import { visit } from "./visits.mjs";

const blank = levelOf("..... ..... ..... ..... .....");
const ways = { upright: phone.viewport, "on its side": { width: 844, height: 390 } };

for (const [way, viewport] of Object.entries(ways)) {
  const device = { ...phone, viewport };

  test(`${way}, a stick is aimed before it is let go, and the move survives a reload`, async (t) => {
    const player = await visit(t, { device });
    await player.open("hanging", levelOf("..#.. ..*.. ..*.. ..*.. ....."));
    await player.swipe(await player.cell(1, 3), await player.place("skip"));
    await player.touch("Start", await player.cell(1, 4));
    await player.touch("Move", await player.cell(1, 2));
    await player.page.waitForTimeout(500);
    assert.equal((await player.state()).moves, 0);
    await player.touch("End");
    await player.tap("skip");
    assert.equal(await player.grid(), gridOf("..#.. ..... ..... ..*.. ..*.."));
    await player.reload();
    assert.equal(await player.grid(), gridOf("..#.. ..... ..... ..*.. ..*.."));
  });

  test(`${way}, every button is on the screen and clear of the others, with any tool`, async (t) => {
    const player = await visit(t, { device });
    for (const tool of ["stick", "pour", "wall", "tap", "select"]) {
      await player.tap(`tool_${tool}`);
      const { world, toolbar, foot, title, tips, ...buttons } = (await player.state()).places;
      assert.ok(world.height > 150);
      for (const [name, a] of Object.entries(buttons)) {
        assert.ok(a.x >= 0 && a.x + a.width <= viewport.width && a.y + a.height <= viewport.height, name);
        const meets = (b) => a.x + 1 < b.x + b.width && b.x + 1 < a.x + a.width && Math.abs(a.y - b.y) < a.height;
        assert.deepEqual(Object.keys(buttons).filter((other) => meets(buttons[other])), [name], tool);
      }
    }
  });
}

test("one finger draws, and two pinch and pan without a mark", async (t) => {
  const player = await visit(t, { device: { ...phone, deviceScaleFactor: 3 } });
  await player.open("blank", blank);
  await player.tap("tool_wall");
  await player.swipe(await player.cell(1, 3), await player.cell(5, 3));
  const drawn = gridOf("..... ..... ##### ..... .....");
  assert.equal(await player.grid(), drawn);

  const before = (await player.state()).places.world;
  const { x, y } = await player.cell(3, 2);
  await player.touch("Start", { x: x - 40, y });
  await player.touch("Start", { x: x - 40, y }, { x: x + 40, y });
  await player.touch("Move", { x: x - 60, y: y + 30 }, { x: x + 60, y: y + 30 });
  await player.touch("End");
  const after = (await player.state()).places.world;
  assert.ok(Math.abs(after.width / before.width - 1.5) < 0.1, `${before.width} to ${after.width}`);
  assert.ok(Math.abs(after.y + 0.3 * after.height - (y + 30)) < 8);
  assert.equal(await player.grid(), drawn);
});

test("a syllable that is being composed is kept by a touch on the world", async (t) => {
  const player = await visit(t, { device: phone });
  await player.open("a", blank);
  await player.press("e");
  await player.tap("title_field");
  await player.until("document.activeElement === typing");
  const cell = await player.cell(3, 3);
  await player.inOneFrame(async () => {
    for (const text of ["ㅎ", "하", "한"])
      await player.tools.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    await player.fingers("Start", cell);
    await player.fingers("End");
  });
  await player.until("document.activeElement !== typing");
  assert.equal((await player.state()).title, "a한");
});

test("a touch that the system takes for its own throws no stick and presses no button", async (t) => {
  const player = await visit(t, { device: phone });
  await player.open("hanging", levelOf("..#.. ..*.. ..*.. ..*.. ....."));
  const { paused } = await player.state();
  for (const point of [await player.cell(1, 2), await player.place("pause")]) {
    await player.touch("Start", point);
    await player.touch("Cancel");
    await player.inOneFrame(async () => {
      await player.fingers("Start", point);
      await player.fingers("Cancel");
    });
    await player.frames();
  }
  const after = await player.until("finished && !working");
  assert.deepEqual([after.moves, after.paused], [0, paused]);
  await player.tap("pause");
  assert.equal((await player.state()).paused, !paused);
  await player.tap(await player.cell(1, 2));
  await player.until("moves === 1");
});

test("a tap is placed and taken away", async (t) => {
  const player = await visit(t, { device: phone });
  await player.open("blank", blank);
  for (const target of ["pause", "tool_tap", await player.cell(3, 1), "remove", await player.cell(3, 1), "skip"])
    await player.tap(target);
  await player.until("moves > 0");
  assert.equal(await player.grid(), gridOf("..... ..... ..... ..... ....."));
});

test("a list is scrolled by a drag, which opens nothing, and a level by a tap", async (t) => {
  const player = await visit(t, { device: phone });
  const { title } = await player.state();
  await player.tap("levels");
  const from = await player.place("06-dam.toml");
  await player.swipe(from, { x: from.x, y: from.y - 250 });
  const state = await player.until("!places['00-thread.toml']");
  assert.deepEqual([state.title, state.dialog], [title, true]);
  await player.page.waitForTimeout(2000);
  await player.tap(Object.keys((await player.state()).places).filter((name) => name.endsWith(".toml"))[3]);
  await player.until(`title !== "${title}" && !dialog`);
});

test("a file is opened, the phone is turned, and a link to the level is followed", async (t) => {
  const player = await visit(t, { device: phone, permissions: ["clipboard-read", "clipboard-write"] });
  await player.tap("levels");
  await player.tap("Files");
  const [picker] = await Promise.all([player.page.waitForEvent("filechooser"), player.tap("choose_a_file")]);
  await picker.setFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(levelOf("o.. ...")) });
  await player.until("title === 'mine'");
  await player.page.setViewportSize(ways["on its side"]);
  await player.until("places.skip.x > 600");
  await player.page.setViewportSize(ways.upright);
  await player.until("places.skip.x < 390");
  await player.tap("menu");
  await player.tap("copy");
  await player.until("notices.includes('Copied a link')");
  const address = await player.page.evaluate(() => navigator.clipboard.readText());
  const friend = await visit(t, { device: phone, address });
  await friend.tap("skip");
  assert.equal(await friend.grid(), gridOf("... o.."));
});

test("words take no stick, the first bubble throws one, and a pinch leaves no tap", async (t) => {
  const player = await visit(t, { device: phone });
  for (const words of ["title", "tips"]) await player.tap(words);
  assert.equal((await player.until("finished && !working")).moves, 0);
  await player.tap("prompt");
  await player.until("moves === 1");

  await player.open("blank", blank);
  await player.tap("tool_tap");
  const { x, y } = await player.cell(3, 2);
  await player.touch("Start", { x: x - 20, y });
  await player.touch("Move", { x: x - 40, y });
  await player.touch("Start", { x: x - 40, y }, { x: x + 40, y });
  await player.touch("End");
  await player.tap("skip");
  assert.equal(await player.grid(), gridOf("..... ..... ..... ..... ....."));
});
