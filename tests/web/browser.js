// A headless Chromium, and a server on loopback for the sites that `cargo xtask check web` has made.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";

import { chromium } from "playwright-core";

/** For each game it holds `site/`, and what the game gave on the host. */
export const GAMES = process.env.WEB_GAMES;

/** It sends no type and no other header of its own, as the plainest host would. */
const server = createServer({ maxHeaderSize: 1 << 20 }, (request, response) => {
  const path = new URL(request.url, "http://127.0.0.1").pathname;
  readFile(join(GAMES, path)).then((bytes) => response.end(bytes), () => response.writeHead(404).end());
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));

const browser = await chromium.launch({
  executablePath: process.env.WEB_CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});

export async function shutDown() {
  await browser.close();
  server.close();
}

export const addressOf = (game) => `http://127.0.0.1:${server.address().port}/${game}/site/index.html`;

/** Long enough for the busiest machine. No test depends on how long anything takes. */
const PATIENCE_MS = 300_000;

/**
 * Opens a page with empty storage, which is closed when `test` ends.
 * `prepare` runs in the page before its script. The other options are a Playwright context's.
 */
export async function visit(test, address, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const [page, lines, faults] = [await context.newPage(), [], []];
  page.on("console", (message) => message.type() === "log" && lines.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  await context.route((url) => url.origin !== new URL(address).origin, (route) => {
    faults.push(`it fetched ${route.request().url()}`);
    return route.abort();
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(address);

  const state = () => page.evaluate(() => document.body.dataset.state);
  const details = () => page.locator("#details").textContent();
  return {
    page,
    lines,
    details,
    /** Waits until the game is past loading, or past playing too, and checks how it stands. */
    async reaches(expected) {
      const passing = expected === "playing" ? ["loading"] : ["loading", "playing"];
      await page.waitForFunction((states) => !states.includes(document.body.dataset.state), passing, { polling: 50 });
      assert.equal(await state(), expected, await details());
    },
    /** Waits for the next line that starts with `start`, and checks the rest of it. */
    async prints(start, rest) {
      const find = () => lines.findIndex((line) => line.startsWith(start));
      for (const end = Date.now() + PATIENCE_MS; find() < 0; await page.waitForTimeout(20)) {
        assert.ok(Date.now() < end && (await state()) !== "failed", `no "${start}" came. ${await details()}`);
      }
      assert.equal(lines.splice(find(), 1)[0], start + rest);
    },
  };
}
