// Plays the sites in a browser. `cargo xtask check web` runs this, and `probe.rs` is the game "probe".

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { GAMES, addressOf, shutDown, visit } from "./browser.js";

after(shutDown);

const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 2.625, hasTouch: true, isMobile: true };

async function probe(t, options) {
  const game = await visit(t, addressOf("probe"), options);
  await game.reaches("playing");
  return game;
}

for (const name of readdirSync(GAMES).filter((it) => existsSync(join(GAMES, it, "checksums.txt")))) {
  test(`${name} gives the checksums that it gives on the host`, async (t) => {
    const [script, checksums] = ["script.txt", "checksums.txt"].map((it) => readFileSync(join(GAMES, name, it), "utf8"));
    const seed = /POCKETBLIT_SEED=(\d+)/.exec(script)?.[1] ?? "0";
    const game = await visit(t, `${addressOf(name)}?${new URLSearchParams({ script, seed, crc: "1" })}`);
    await game.reaches("ended");
    assert.deepEqual(game.lines, checksums.trim().split("\n"));
    t.diagnostic(`${game.lines.length} frames`);
  });
}

test("the page has the game's title, icon, manual and keys, as text", async (t) => {
  const { page } = await probe(t);
  const title = `<i>"Probe" & {{script}}</script>`;
  assert.equal(await page.title(), title);
  assert.equal(await page.locator("h1").textContent(), title);
  assert.equal(await page.locator("header img").evaluate((icon) => icon.naturalWidth), 32);
  assert.match(await page.locator("#manual").textContent(), /^D-pad: move.*quit$/s);
  await page.click("#help");
  assert.ok(await page.locator("#keys").isVisible());
  const keys = (await page.locator("#keys").innerText()).replace(/(\s|Button)+/g, " ").trim();
  assert.equal(keys, "D-pad ← ↑ ↓ → A Z B P X X A Space Y S Left Shift L Q R W Backspace L2 Page Up R2 Page Down Start Enter Select Esc Right Shift");
});

test("the picture has the game's colours, and a whole number of the display's pixels for each of its own", async (t) => {
  const { page, prints } = await probe(t, PHONE);
  await prints("loaded texts/missing.txt: ", "no");
  const canvas = page.locator("canvas");
  const corner = await canvas.evaluate((it) => [...it.getContext("2d").getImageData(0, 0, 2, 1).data]);
  assert.deepEqual(corner, [10, 20, 30, 255, 200, 100, 50, 255]);
  for (const [width, height, scale] of [[390, 750, 3], [844, 390, 4], [1024, 768, 5]]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const box = await canvas.boundingBox();
    assert.deepEqual([box.width, box.height].map((it) => Math.round(it * PHONE.deviceScaleFactor)), [320 * scale, 240 * scale]);
    for (const button of await page.locator("[data-button]").all()) {
      const { x, y, width: across, height: down } = await button.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + across <= width && y + down <= height, `a button is out of sight at ${width}x${height}`);
    }
  }
});

test("keys press buttons, also in full screen, and Start with Select ends the game", async (t) => {
  const { page, prints, reaches } = await probe(t);
  await page.click("#full-screen");
  await page.waitForFunction(() => document.fullscreenElement?.contains(document.querySelector("canvas")));
  for (const [key, button] of [["ArrowLeft", "Left"], ["KeyP", "B"], ["Enter", "Start"]]) {
    await page.keyboard.press(key);
    await prints("held: ", `[${button}]`);
    await prints("held: ", "[]");
  }
  await page.keyboard.down("ArrowUp");
  await prints("held: ", "[Up]");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await prints("held: ", "[]");
  await page.keyboard.down("Enter");
  await page.keyboard.down("ShiftRight");
  await reaches("ended");
  await Promise.all([page.waitForEvent("load"), page.click("#again")]);
  await reaches("playing");
});

test("two fingers press the screen's buttons, and slide", async (t) => {
  const { page, prints } = await probe(t, PHONE);
  const session = await page.context().newCDPSession(page);
  const middle = async (name) => {
    const { x, y, width, height } = await page.locator(`[data-button="${name}"]`).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const touch = (type, ...points) => session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((it, id) => ({ ...it, id })) });
  const [up, right, a, b] = await Promise.all(["Up", "Right", "A", "B"].map(middle));
  for (const [held, ...event] of [
    ["Right", "touchStart", right],
    ["Right, A", "touchStart", right, a],
    ["Right, B", "touchMove", right, b],
    ["Up, Right, B", "touchMove", { x: right.x, y: up.y }, b],
    ["", "touchEnd"],
  ]) {
    await touch(...event);
    await prints(`held: [${held}]`, "");
  }
  for (const name of ["Down", "Left", "X", "L", "R", "Start", "Select"]) {
    await page.tap(`[data-button="${name}"]`);
    await prints(`held: [${name}]`, "");
  }
});

test("a gamepad that is plugged in later presses buttons", async (t) => {
  const { page, prints } = await probe(t);
  const gamepad = (axes, pressed) => page.evaluate(([axes, pressed]) => {
    const buttons = Array.from({ length: 17 }, (_, number) => ({ pressed: pressed.includes(number) }));
    navigator.getGamepads = () => [null, { axes, buttons }];
    dispatchEvent(new Event("gamepadconnected"));
  }, [axes, pressed]);
  await gamepad([-0.9, 0.1], [1, 9]);
  await prints("held: ", "[Left, B, Start]");
  await gamepad([0.2, 0.2], [13, 10]);
  await prints("held: ", "[Down]");
});

test("saves last across a reload, on_quit runs as the page closes, and a save that does not fit loses nothing", async (t) => {
  const { page, prints } = await probe(t);
  await prints("save slot: ", "[]");
  await prints("save quit: ", "[]");
  await page.keyboard.press("KeyA");
  await prints("saved: ", "true");
  await page.keyboard.press("KeyS");
  await prints("saved: ", "false");
  assert.match(await page.locator("#notice").textContent(), /cannot save/);
  await page.reload();
  await prints("save slot: ", "[0, 128, 255]");
  await prints("save quit: ", "[111, 107]");
  // Later versions must find what players have stored.
  const folder = "pocketblit1:/home/.local/share/probe";
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), { [`${folder}/slot.sav`]: "\x00\x80\xff", [`${folder}/quit.sav`]: "ok" });
});

test("a game runs where storage is forbidden, and is told that it cannot save", async (t) => {
  const prepare = () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } });
  const { page, prints } = await probe(t, { prepare });
  await page.keyboard.press("KeyA");
  await prints("saved: ", "false");
});

test("assets come through the loader and through std", async (t) => {
  const { prints } = await probe(t);
  await prints("texts: ", `["one.txt", "twö #2.txt"]`);
  await prints("by std: ", "first");
  await prints("loaded ", "texts/one.txt: first");
  await prints("loaded ", "texts/missing.txt: no");
  await prints("loaded ", "texts/twö #2.txt: second");
});

/** In the page: keeps its `AudioContext`, and the loudest sample that has gone to the output. */
function listenToOutput() {
  const connect = AudioNode.prototype.connect;
  window.loudest = 0;
  AudioNode.prototype.connect = function (target) {
    if (target === this.context.destination) {
      window.output ??= new AnalyserNode(this.context, { fftSize: 32768 });
      connect.call(this, window.output);
    }
    return connect.call(this, target);
  };
  const samples = new Float32Array(32768);
  setInterval(() => {
    window.output?.getFloatTimeDomainData(samples);
    window.loudest = Math.max(window.loudest, ...samples);
  }, 100);
}

test("sound reaches the output after the first press, and a hidden tab pauses it and the game", async (t) => {
  const { page, prints, lines } = await probe(t, { prepare: listenToOutput });
  await page.getByText("tap for sound").waitFor();
  await page.keyboard.press("KeyZ");
  await page.waitForFunction(() => window.loudest > 0.05);
  await prints("held: []", "");
  assert.equal(await page.locator("#notice").textContent(), "");

  // A headless browser never hides a tab.
  const setHidden = (value) => page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
  await setHidden(true);
  await page.waitForFunction(() => window.output.context.state === "suspended");
  await page.keyboard.press("KeyQ");
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
  assert.ok(!lines.includes("held: [L]"));
  await setHidden(false);
  await prints("held: [L]", "");
  await page.waitForFunction(() => window.output.context.state === "running");
});

/** In the page: sound is rendered to memory, up to 60 ms at a time between the page's turns. */
function renderOffline() {
  window.AudioContext = function ({ sampleRate }) {
    const context = new OfflineAudioContext(2, 2 * sampleRate, sampleRate);
    const [suspend, resume] = [context.suspend.bind(context), context.resume.bind(context)];
    const turn = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    for (let [time, count] = [0.03, 0]; time < 1.99; time += [0.06, 0.01, 0.033][count++ % 3]) {
      suspend(time).then(turn).then(resume);
    }
    window.render = () => turn().then(() => context.startRendering());
    return Object.defineProperties(context, { state: { value: "running" }, resume: { value() {} } });
  };
}

test("long music comes out as the host mixes it, sample for sample, with no gap", async (t) => {
  const { page, prints } = await probe(t, { prepare: renderOffline });
  await page.keyboard.press("KeyZ");
  await prints("held: ", "[A]");
  const heard = await page.evaluate(async () => {
    const sound = await window.render();
    const [left, right] = [0, 1].map((side) => sound.getChannelData(side));
    return [...left].flatMap((level, frame) => [level, right[frame]].map((it) => Math.round(it * 32768) | 0));
  });
  const wav = readFileSync(join(GAMES, "probe/host.wav"));
  const mixed = Array.from({ length: (wav.length - 64) / 2 }, (_, index) => wav.readInt16LE(64 + 2 * index));
  const [ours, hosts] = [heard, mixed].map((samples) => samples.slice(samples.findIndex(Boolean)));
  assert.ok(ours.length > 70_000, `only ${ours.length} samples came`);
  assert.equal(ours.findIndex((sample, index) => sample !== hosts[index]), -1);
});

/** In the page: `animate(times)` gives those animation frames, and returns how many pictures were shown. */
function holdAnimationFrames() {
  let [next, shown] = [undefined, 0];
  window.requestAnimationFrame = (callback) => (next = callback);
  CanvasRenderingContext2D.prototype.putImageData = () => shown++;
  window.animate = (times) => {
    shown = 0;
    times.forEach((time) => next(time));
    return shown;
  };
}

test("a game keeps its rate on a faster display, and skips no frame when the browser blurs its clock", async (t) => {
  const { page } = await probe(t, { prepare: holdAnimationFrames });
  const shown = (start, rate) => page.evaluate(([start, rate]) => {
    const blurred = (_, frame) => Math.round(start + (frame * 1000) / rate + ((frame * 7) % 3) / 2);
    return window.animate(Array.from({ length: rate }, blurred));
  }, [start, rate]);
  assert.equal(await shown(10_000, 60), 60);
  assert.equal(await shown(20_000, 144), 60);
});

test("a panic, an error, a bad script and a missing file show on the page", async (t) => {
  for (const [script, reason] of [
    ["1 l2", /panicked at .*main\.rs.*\n<b>on purpose<\/b>$/],
    ["1 r2", /the cave has no exit$/],
    ["1\n1 jump", /script.*line 2/],
  ]) {
    const game = await visit(t, `${addressOf("probe")}?${new URLSearchParams({ script })}`);
    await game.reaches("failed");
    assert.match(await game.details(), reason);
    assert.ok(await game.page.locator("#details").isVisible());
  }
  const game = await probe(t);
  await game.page.route(/game\.data/, (route) => route.fulfill({ status: 404 }));
  await game.page.reload();
  await game.reaches("failed");
  assert.equal(await game.details(), "game.data: the server answered 404.");

  const fromDisk = await visit(t, pathToFileURL(join(GAMES, "probe/site/index.html")).href);
  await fromDisk.reaches("failed");
  assert.match(await fromDisk.details(), /pocketblit serve/);
});

test("serve builds a game and serves it on loopback", async (t) => {
  const options = { cwd: join(GAMES, "probe/crate"), stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(process.env.WEB_TOOL, ["serve", "--port", "0", "--assets", "assets"], options);
  t.after(() => server.kill());
  const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(said);
  await (await visit(t, address)).prints("by std: ", "first");
  assert.equal((await fetch(`${address}Cargo.toml`)).status, 404);
});
