// Skip in a browser against the native game, the frame rate of the first level, and frames under long work.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { desktop, levelOf, openBrowser, openHost, phone, Player, pretendAGraphicsCard, root } from "./player.mjs";

const runs = 3;
const blank = (side, moves) => `format = 2\nwidth = ${side}\nheight = ${side}\nmoves = '''\n${moves}\n'''\n`;

let seed = 1;
const below = (bound) => ((seed = (seed * 48271) % 2147483647) >> 8) % bound;
const rowsOf = (side, cell) =>
  Array.from({ length: side }, (_, row) => Array.from({ length: side }, (_, column) => cell(row, column)).join(""));
const withMoves = (rows, moves) => `${levelOf(rows.join(" "))}moves = '''\n${moves}\n'''\n`;
const sticks = Array.from({ length: 50_000 }, (_, number) => `${number % 2 ? "right" : "left"} ${1 + below(1024)}`);
const funnel = (row, column) => "o#."[1 + Math.sign(Math.abs(column - 1024) - (1000 - row))];

/** A move is worked out as soon as it begins to play, and would leave nothing to skip. */
const delay = "drop 1 900 2000";

const scenes = {
  "4M rocks from one spout": blank(4096, "rock 2048 4000000"),
  "4M rocks of rain over 512 columns": blank(4096, "rain 1793 2304 4000000"),
  "2M rocks of rain over walls": withMoves(
    rowsOf(2048, (row) => (row > 0 && below(200) === 0 ? "#" : ".")),
    "rain 769 1280 2000000",
  ),
  "an hourglass of 1M rocks": withMoves(rowsOf(2048, funnel), `${delay}\nfill empty 1025 1048 1025 1048`),
  "50,000 sticks in a cave": withMoves(rowsOf(1024, () => (below(10) < 7 ? "*" : ".")), sticks.join("\n")),
  "4M drops of water": blank(4096, "rock 2048 4000000 of water"),
};

function millisecondsIn(notice) {
  const [, number, unit] = notice.match(/ in ([\d.,]+) (µs|ms|s)/) ?? [];
  if (!unit) throw new Error(`no time in: ${notice}`);
  return Number(number.replaceAll(",", "")) * { µs: 0.001, ms: 1, s: 1000 }[unit];
}

async function compareSkips(player) {
  console.log("| skipping | native | browser | ratio | within 2 × |\n|---|--:|--:|--:|---|");
  for (const [name, text] of Object.entries(scenes)) {
    let [native, browser] = [Infinity, Infinity];
    for (let run = 0; run < runs; ++run) {
      const told = execFileSync(join(root, "build/bin/scree-skip-notice"), { input: text, encoding: "utf8" });
      native = Math.min(native, millisecondsIn(told));
      await player.open(`${name} ${run}`, text);
      await player.press("Enter");
      browser = Math.min(browser, millisecondsIn((await player.until("/ in \\d/.test(notices)")).notices));
      await player.open("nothing", levelOf("."));
      await player.press("Escape");
      await player.until("!storing && !working");
    }
    const verdict = browser <= 2 * native ? "met" : "**missed**";
    console.log(`| ${name} | ${native} ms | ${browser} ms | ${(browser / native).toFixed(2)} | ${verdict} |`);
  }
}

/** Over the five seconds after the thread is cut. */
async function measureFrames(name, player) {
  await player.state();
  await player.click(await player.place("world", 0.2, 0.16));
  await player.page.waitForTimeout(1000);
  const { rate, busy, moving } = await player.page.evaluate(async () => {
    const { requestAnimationFrame: ask } = window;
    const times = [];
    window.requestAnimationFrame = (turn) =>
      ask((now) => {
        const began = performance.now();
        turn(now);
        times.push(performance.now() - began);
      });
    await new Promise((over) => setTimeout(over, 5000));
    times.sort((a, b) => a - b);
    return { rate: times.length / 5, busy: times[times.length >> 1], moving: !scree.state().finished };
  });
  if (!moving) throw new Error("the first level is not moving");
  const verdict = rate >= 58 ? "met" : "**missed**";
  console.log(`| ${name} | ${rate.toFixed(0)} | ${busy.toFixed(1)} ms | ${verdict} |`);
}

async function measureWaits(player) {
  const longestWait = async (name, work) => {
    await player.page.evaluate(() => {
      const watch = (last) => (now) => {
        window.longest = Math.max(window.longest, now - (last ?? now));
        window.watching = requestAnimationFrame(watch(now));
      };
      cancelAnimationFrame(window.watching);
      window.longest = 0;
      window.watching = requestAnimationFrame(watch());
    });
    await work();
    await player.frames();
    console.log(`| ${name} | ${(await player.page.evaluate(() => window.longest)).toFixed(0)} ms |`);
  };
  console.log("\n| long work | longest wait for a frame |\n|---|--:|");
  await player.click(await player.place("world", 0.2, 0.16));
  await player.press("Enter");
  await longestWait("a GIF of the first level", () => player.download(() => player.press("Shift+F2")));
  const speckled = levelOf(rowsOf(2048, () => "*oooooo..."[below(10)]).join(" "));
  await longestWait("opening speckled 2048²", () => player.open("speckled", speckled));
  await longestWait("skipping it", () => player.press("Enter").then(() => player.until("finished")));
}

/** The mouse moves in each of 60 frames. In a puzzle with ink it drags the pen, and in any other it aims. */
async function measureEndings(player) {
  const folder = join(root, "assets/levels/puzzles");
  await player.press("y");
  let worst = { behind: -1 };
  for (const name of readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".toml"))) {
    const text = readFileSync(join(folder, name), "utf8");
    if (text.includes("preview = false")) continue;
    await player.open(text.match(/^title = "(.*)"/m)[1], text);
    const { world } = (await player.state()).places;
    const rows = text.match(/grid = '''\n([^']*)\n'''/)[1].split("\n");
    const whole = [1, 1, rows[0].length, rows.length];
    const [left, low, right, high] = text.match(/regions = \[\s*\[(.*?)\]/)?.[1].split(",").map(Number) ?? whole;
    const moveTo = (across, up) =>
      player.page.mouse.move(
        world.x + ((left - 0.5 + across * (right - left)) / whole[2]) * world.width,
        world.y + (1 - (low - 0.5 + up * (high - low)) / whole[3]) * world.height,
      );
    await moveTo(0.5, 0.6);
    if (/^ink = /m.test(text)) await player.page.mouse.down();
    const behind = [];
    while (behind.length < 60) {
      await moveTo(below(100) / 99, below(100) / 99);
      behind.push(
        await player.page.evaluate(async () => {
          await new Promise(requestAnimationFrame);
          return scree.state().endingBehind ?? Infinity;
        }),
      );
    }
    await player.press("Escape");
    await player.page.mouse.up();
    behind.sort((a, b) => a - b);
    if (behind[57] > worst.behind) worst = { behind: behind[57], name };
  }
  const verdict = worst.behind <= 2 ? "met" : "**missed**";
  console.log(`\nThe live ending, at most 2 frames behind: ${worst.behind} in ${worst.name}, ${verdict}`);
}

/** From the click on a day to its puzzle, for the last seven days. */
async function measureDailies(player) {
  let longest = 0;
  for (let back = 0; back < 7; ++back) {
    const date = new Date(Date.now() - back * 86_400_000).toLocaleDateString("sv");
    await player.press("Shift+P");
    if (!(await player.state()).places[date]) await player.click("earlier");
    const { x, y } = await player.place(date);
    const began = performance.now();
    await player.page.mouse.click(x, y);
    await player.until(`title.startsWith("${date}")`);
    longest = Math.max(longest, performance.now() - began);
  }
  console.log(`A daily puzzle opens within a second: ${longest.toFixed(0)} ms, ${longest <= 1000 ? "met" : "**missed**"}`);
}

/** All that the processor does for WebGL remains, the upload of each frame too. */
function leaveOutDrawing() {
  WebGLRenderingContext.prototype.drawArrays = WebGLRenderingContext.prototype.clear = () => {};
}

const host = await openHost();
const browser = await openBrowser();
async function withPlayer(device, use, ...preparations) {
  const context = await browser.newContext(device);
  for (const prepare of preparations) await context.addInitScript(prepare);
  await use(await Player.visit(context, host.address));
  await context.close();
}
try {
  await withPlayer(desktop, compareSkips);
  await withPlayer(desktop, measureWaits);
  await withPlayer(desktop, measureEndings);
  await withPlayer(desktop, measureDailies);
  console.log("\n| the first level | frames a second | median turn | 60 a second |\n|---|--:|--:|---|");
  const screens = {
    "1280 × 720": { viewport: { width: 1280, height: 720 } },
    "1920 × 1080": { viewport: { width: 1920, height: 1080 } },
    "390 × 844, three pixels to a point": { ...phone, deviceScaleFactor: 3 },
  };
  for (const [name, device] of Object.entries(screens)) {
    await withPlayer(device, (player) => measureFrames(`${name}, no graphics card`, player));
    const withACard = (player) => measureFrames(`${name}, the card's work left out`, player);
    await withPlayer(device, withACard, pretendAGraphicsCard, leaveOutDrawing);
  }
} finally {
  await browser.close();
  host.close();
}
