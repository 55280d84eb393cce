// Drives the trial in Chromium, from a static server that sends no special headers.
// SCREE_SITE names the built folder, and CHROMIUM the browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { basename, extname, join } from "node:path";
import { after, before, test } from "node:test";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = createServer(async (request, response) => {
  const name = basename(request.url) || "index.html";
  const body = await readFile(join(process.env.SCREE_SITE, name)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(name)] ?? "text/plain" });
  response.end(body);
});
let browser;
let page;

/** Gives a command, and returns the status of the first frame after it that `holds`. */
function command(words, holds = "!status.working") {
  return page.evaluate(
    async ([words, holds]) => {
      const met = new Function("status", `return ${holds}`);
      if (words) trial.commands.push(words);
      const patience = performance.now() + 60000;
      do {
        await new Promise(requestAnimationFrame);
        if (performance.now() > patience) throw new Error(`${words}: ${JSON.stringify(trial.status)}`);
      } while (trial.commands.length > 0 || !met(trial.status));
      return trial.status;
    },
    [words, holds],
  );
}

function writeLevel(name, text) {
  return page.evaluate(([name, text]) => Module.FS.writeFile(name, text), [name, text]);
}

/** Rocks and minerals as a dithered picture has them, which take many seconds to settle. */
function speckled(side) {
  let seed = 1;
  const cell = () => "*oooooo..."[((seed = (seed * 48271) % 2147483647) >> 8) % 10];
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, cell).join(""));
  return `format = 1\ngrid = '''\n${rows.join("\n")}\n'''\n`;
}

before(async () => {
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  page = await browser.newPage();
  page.on("pageerror", (error) => console.error(error));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await command("", "status.source");
});

after(async () => {
  await browser?.close();
  server.close();
});

test("the page has no shared memory, and so no threads", async () => {
  assert.equal(await page.evaluate(() => typeof SharedArrayBuffer), "undefined");
});

test("every shipped level skips to its native grid", async () => {
  const pinned = readFileSync(new URL("../release-1/final-hashes.txt", import.meta.url), "utf8");
  for (const line of pinned.trim().split("\n")) {
    const [hash, , name] = line.split(" ");
    await command(`open /levels/${name}`, `status.source.endsWith("${name}")`);
    await command("skip", "status.finished && !status.working");
    assert.equal((await command("hash")).hash, hash, name);
  }
});

test("frames go on during long work, and Esc calls it off", async (context) => {
  await writeLevel("/speckled.toml", speckled(2048));
  await command("open /speckled.toml", "status.progress && status.source == '/speckled.toml'");
  const { hash } = await command("hash", "status.hash");
  const first = await page.evaluate(() => trial.frameTimes.length);
  assert.ok((await command("", `trial.frameTimes.length > ${first + 30}`)).progress);

  const pressed = await page.evaluate(() => performance.now());
  await page.keyboard.press("Escape");
  const status = await command("");
  const times = await page.evaluate((from) => trial.frameTimes.slice(from), first);
  assert.match(status.notice, /Cancelled/);
  assert.ok(status.paused);
  assert.equal((await command("hash")).hash, hash);

  const longest = Math.max(...times.slice(1).map((time, frame) => time - times[frame]));
  context.diagnostic(`longest frame: ${longest.toFixed(0)} ms`);
  context.diagnostic(`from Esc to paused: ${(times.at(-1) - pressed).toFixed(0)} ms`);
});

test("a hint is found in the background", async () => {
  await command("open /levels/puzzles/1-first-cuts/02-left-and-right.toml");
  assert.match((await command("hint", "status.notice")).notice, /Throw from/);
});

test("a file that cannot be read is reported", async () => {
  assert.match((await command("open /gone.toml")).notice, /cannot read \/gone.toml/);
});

test("a skip that spans many slices ends as it should", async (context) => {
  await writeLevel("/rain.toml", "format = 1\nwidth = 4096\nheight = 4096\nmoves = 'rain 1793 2304 4000000'");
  await command("open /rain.toml", "status.source == '/rain.toml'");
  const { notice } = await command("skip", "status.finished && !status.working");
  assert.match(notice, /^[34],\d{3},\d{3} rocks in/);
  context.diagnostic(notice);
});
