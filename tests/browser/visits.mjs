// One host and one browser for a file of tests, and a new profile for each test.
import assert from "node:assert/strict";
import { after } from "node:test";

import { desktop, openBrowser, openHost, Player } from "./player.mjs";

export const host = await openHost();
const browser = await openBrowser();
after(async () => {
  await browser.close();
  host.close();
});

/** `prepare` runs in the page, before the game does. */
export async function profile(test, { device = desktop, prepare, permissions } = {}) {
  const context = await browser.newContext({ ...device, permissions });
  test.after(() => context.close());
  if (prepare) await context.addInitScript(prepare);
  return context;
}

export async function visitIn(test, context, address = host.address) {
  const player = await Player.visit(context, address);
  test.after(() => assert.deepEqual(player.errors, []));
  return player;
}

export async function visit(test, options = {}) {
  return visitIn(test, await profile(test, options), options.address);
}
