// A player at the built site, in Chromium. CHROMIUM names the browser.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = join(root, "build-web/site");
/** Few pixels, since with no graphics card each costs time. */
export const desktop = { viewport: { width: 640, height: 480 } };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** What the native scree-cli prints. */
export function native(words, input) {
  return execFileSync(join(root, "build/bin/scree-cli"), words, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

/** Rows are parted by spaces. */
export const gridOf = (rows) => `${rows.replaceAll(" ", "\n")}\n`;
export const levelOf = (rows, more = "") => `format = 3\n${more}\ngrid = '''\n${gridOf(rows)}'''\n`;

/** As little of a static host as there can be: it knows two types, and the site is not at its top. */
export async function openHost() {
  const folder = "/some/where/";
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const server = createServer(async (request, response) => {
    const name = request.url.slice(folder.length) || "index.html";
    const body = request.url.startsWith(folder) ? await readFile(join(site, name)).catch(() => null) : null;
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  return {
    address: `http://127.0.0.1:${server.address().port}${folder}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** For a page, so that the game takes WebGL although the processor does its work. */
export function pretendAGraphicsCard() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false });
  };
  const { getExtension } = WebGLRenderingContext.prototype;
  WebGLRenderingContext.prototype.getExtension = function (name) {
    return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
  };
}

export function openBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--enable-unsafe-swiftshader"] });
}

export class Player {
  errors = [];

  /** Returns once the first level is open. */
  static async visit(context, address) {
    const player = new Player();
    player.page = await context.newPage();
    player.page.on("pageerror", (error) => player.errors.push(error.stack ?? error));
    player.page.setDefaultTimeout(120_000);
    player.tools = await context.newCDPSession(player.page);
    await player.page.goto(address);
    await player.until("opened");
    return player;
  }

  /** The first state in which `condition`, an expression over the state's names, holds. */
  async until(condition) {
    const holds = (words) => {
      const state = window.scree?.state();
      return state && new Function("state", `with (state) return ${words}`)(state) && state;
    };
    try {
      return await (await this.page.waitForFunction(holds, condition)).jsonValue();
    } catch (cause) {
      const seen = await this.page.evaluate(() => JSON.stringify({ ...window.scree?.state(), places: undefined }));
      throw new Error(`never true: ${condition}\n${seen}\n${this.errors.join("\n")}`, { cause });
    }
  }

  frames(count = 4) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** The game gets no frame until `act` is over, as on a slow device. */
  async inOneFrame(act) {
    const release = await this.page.evaluateHandle(async () => {
      const request = window.requestAnimationFrame;
      const held = [];
      window.requestAnimationFrame = (frame) => held.push(frame);
      // The game has already asked for this one.
      await new Promise(request);
      return () => {
        window.requestAnimationFrame = request;
        for (const frame of held) request(frame);
      };
    });
    await act();
    await release.evaluate((call) => call());
  }

  async state() {
    await this.frames();
    return this.until("!working");
  }

  async grid() {
    await this.frames();
    await this.until("finished && !working");
    return this.page.evaluate(() => scree.grid());
  }

  async reload() {
    await this.page.reload();
    return this.until("opened");
  }

  /** A point of what is drawn under `name`, by parts of its width and height. */
  async place(name, across = 0.5, down = 0.5) {
    await this.until(`places["${name}"]`);
    // A dialog takes a frame or two to find its size.
    await this.frames();
    const box = (await this.until(`places["${name}"]`)).places[name];
    return { x: box.x + across * box.width, y: box.y + down * box.height };
  }

  /** The middle of a cell in a world of 5 x 5, by its column and its row from the top. */
  cell(column, row) {
    return this.place("world", (column - 0.5) / 5, (row - 0.5) / 5);
  }

  async click(target) {
    const { x, y } = typeof target === "string" ? await this.place(target) : target;
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  /** Returns once the field of Save as takes letters. */
  async askForAName() {
    await this.press("Control+Shift+S");
    await this.until("document.activeElement === typing");
  }

  /** Puts fingers down, moves them, or with no points lifts them. */
  fingers(type, ...points) {
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    return this.tools.send("Input.dispatchTouchEvent", { type: `touch${type}`, touchPoints });
  }

  async touch(type, ...points) {
    await this.fingers(type, ...points);
    await this.frames(2);
  }

  async tap(target) {
    await this.touch("Start", typeof target === "string" ? await this.place(target) : target);
    await this.touch("End");
    await this.frames();
  }

  async swipe(from, to) {
    await this.touch("Start", from);
    for (const part of [0.3, 0.6, 1])
      await this.touch("Move", { x: from.x + part * (to.x - from.x), y: from.y + part * (to.y - from.y) });
    await this.touch("End");
  }

  /** Drops a file on the page. */
  async drop(name, text) {
    await this.page.evaluate(
      ([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, text],
    );
  }

  /** A level with no title takes its file's name. */
  async open(title, text) {
    await this.drop(`${title}.toml`, text);
    await this.until(`title === ${JSON.stringify(title)}`);
  }

  async download(ask) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}
