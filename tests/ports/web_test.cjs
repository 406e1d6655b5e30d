// The browser build, with real clicks and keys.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { deflateSync, gzipSync } = require("node:zlib");
const { folder, root, serve, Tab } = require("./site.cjs");

const fixture = (name) => path.join(root, "tests/data", name);
const [fileMenu, saveNavMesh, copyLink] = [[131, 11], [170, 172], [170, 238]];
const [windowMenu, panelBox, timelineBox] = [[180, 11], [170, 119], [170, 145]];
const [viewFold, noCutaway, wireframeBox] = [[70, 652], [138, 705], [22, 731]]; // While paused.

const small = { viewport: { width: 800, height: 480 } }; // It draws sooner.

let site;
before(async () => (site = await serve()));
after(() => site.close());

async function withTab(suffix, body, options) {
  const tab = await Tab.open(site, suffix, options);
  try {
    await body(tab);
    assert.equal((await tab.report()).gl_errors, 0);
    assert.deepEqual(tab.errors, []);
  } finally {
    await tab.close();
  }
}

test("the program's download is under 5 MB gzipped", () => {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => !name.startsWith("api/"));
  const files = names.map((name) => path.join(folder, name));
  const sizes = files.filter((file) => fs.statSync(file).isFile()).map((file) => gzipSync(fs.readFileSync(file)).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 5e6);
});

test("it says plainly that there is no WebGL 2, or what is wrong with the address", async () => {
  const page = await site.browser.newPage();
  await page.goto(`${site.address}?demo=nonsense`);
  await page.getByText(/nonsense/).waitFor();
  assert.equal(await page.evaluate(() => document.querySelector("progress").position), 1);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await page.getByText(/needs WebGL 2/).waitFor();
  await page.close();
});

test("a click opens every demo, and each draws", () =>
  withTab("?demo=range", async (tab) => {
    const list = Object.entries((await tab.report()).layout.demo_list);
    assert.equal(list.length, 17);
    for (const [name, place] of list) {
      const opened = await tab.click(place);
      assert.equal(opened.lesson?.position, name === "range" ? undefined : 1);
      const { demo, layout } = opened.lesson ? await tab.click(opened.layout.lesson.sandbox) : opened;
      assert.equal(demo, name);
      const [x, y, width, height] = layout.scene;
      assert.ok((await tab.page.screenshot({ clip: { x, y, width, height } })).length > 15_000, `${name} is blank`);
    }
  }));

test("a link names a card, and the gallery follows the last", () =>
  withTab("?demo=sweep&lesson=7", async (tab) => {
    const { lesson, layout } = await tab.report();
    assert.equal(lesson.position, 7);
    assert.equal((await tab.click(layout.lesson.next)).lesson.position, 8);
    await tab.click(fileMenu);
    await tab.click(copyLink);
    assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /\?demo=sweep&lesson=8$/);
    const gallery = await tab.click(layout.lesson.next);
    assert.equal(Object.keys(gallery.layout.gallery).length, 16);
  }));

test("a click shoots, and W drives", () =>
  withTab("?demo=range", async (tab) => {
    const { state } = await tab.report();
    await tab.click(state.targets[0].screen);
    await tab.until((report) => report.state.hits === 1);
    await tab.page.keyboard.down("w");
    await tab.until((report) => report.state.buggy.position[2] < state.buggy.position[2] - 1);
  }));

test("it fills the window at any size and pixel ratio", () =>
  withTab("?demo=search", async (tab) => {
    const pixels = () => tab.page.$eval("canvas", (canvas) => [canvas.width, canvas.height, canvas.clientWidth]);
    assert.deepEqual(await pixels(), [1800, 1000, 900]);
    const devTools = await tab.page.context().newCDPSession(tab.page);
    await devTools.send("Emulation.setDeviceMetricsOverride", { width: 1000, height: 600, deviceScaleFactor: 1.5, mobile: false });
    const { layout } = await tab.frames(3);
    assert.deepEqual(await pixels(), [1500, 900, 1000]);
    const list = await tab.click(layout.sheet.buttons.demos);
    assert.equal((await tab.click(list.layout.demo_list.shapes)).demo, "shapes");
  }, { viewport: { width: 900, height: 500 }, deviceScaleFactor: 2 }));

test("the range draws at high quality beside the panels, and again after the window has shrunk", () =>
  withTab("?demo=range&quality=high", async (tab) => {
    await tab.frames(3);
    await tab.page.setViewportSize({ width: 700, height: 500 });
    assert.ok((await tab.frames(3)).triangles_drawn > 0);
  }));

test("cutaway and wireframe change the picture, at high quality too", () =>
  withTab("?demo=picking&quality=high&set=paused=true", async (tab) => {
    await tab.drop({ "storeys.obj": fs.readFileSync(fixture("levels/three-storeys.obj")) });
    await tab.click(viewFold);
    const picture = () => tab.page.screenshot({ clip: { x: 300, y: 150, width: 500, height: 300 } });
    const whole = await picture();
    await tab.click(wireframeBox);
    assert.ok(!whole.equals(await picture()), "wireframe");
    await tab.click(wireframeBox);
    assert.ok(whole.equals(await picture()), "nothing else changes the picture");
    await tab.click(noCutaway);
    assert.ok(!whole.equals(await picture()), "cutaway");
  }, { viewport: { width: 1280, height: 760 } }));

test("files open by drop and by picker, saving downloads, and nothing is sent", () =>
  withTab("?demo=picking", async (tab) => {
    site.requests.length = 0;
    const picker = tab.page.waitForEvent("filechooser");
    await tab.drop({ "关卡.glb": fs.readFileSync(fixture("exports/hall.glb")) });
    assert.equal((await tab.savedCase()).world.file, "关卡.glb");
    await tab.tap("Control+o");
    const accepted = (await (await picker).element().getAttribute("accept")).split(",");
    assert.deepEqual([".glb", ".bin", ".json", ".fbx"].map((kind) => accepted.includes(kind)), [true, true, true, false]);
    await (await picker).setFiles([fixture("exports/hall.bin"), fixture("exports/hall.gltf")]);
    await tab.until(({ files }) => files.level === "hall.gltf");
    await tab.drop({ "hall.fbx": fs.readFileSync(fixture("exports/hall.fbx")) }, ({ errors }) => errors.length === 1);
    assert.equal((await tab.savedCase()).world.file, "hall.gltf", "a refused file changes nothing");
    assert.equal((await tab.download("F12")).toString("latin1", 1, 4), "PNG");
    assert.deepEqual(site.requests, []);
  }));

test("a navigation mesh is downloaded, and opens again with no bake", () =>
  withTab("?demo=navmesh", async (tab) => {
    await tab.drop({ "hall.glb": fs.readFileSync(fixture("exports/hall.glb")) });
    await tab.until(({ state }) => !("baking" in state));
    await tab.click(fileMenu);
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.click(saveNavMesh)]);
    assert.equal(download.suggestedFilename(), "hall.pgnav");
    await tab.beginDrop({ "hall.pgnav": fs.readFileSync(await download.path()) });
    await tab.until(({ state }) => state.mesh_file === "hall.pgnav");
  }));

test("the panels are still drawn once a file's name has brought new characters", () =>
  withTab("?demo=picking", async (tab) => {
    const demoList = () => tab.page.screenshot({ clip: { x: 0, y: 30, width: 150, height: 300 } });
    const before = await demoList();
    await tab.drop({ "关卡 ệ.glb": fs.readFileSync(fixture("exports/hall.glb")) });
    await tab.frames(5);
    assert.ok((await demoList()).length > 0.9 * before.length, "a picture without text packs smaller");
  }));

test("a text field takes keys that are tapped faster than it draws", () =>
  withTab("?demo=picking", async (tab) => {
    await tab.click((await tab.report()).layout.controls.origin);
    await tab.page.keyboard.type("2 30 47");
    await tab.frames(2);
    for (const key of ["Backspace", "Home", "1", "Enter"]) {
      await tab.tap(key);
    }
    assert.deepEqual((await tab.savedCase()).settings.origin, [12, 30, 4]);
  }));

test("a pasted vector comes back from a copied link", async () => {
  let link, saved;
  await withTab("?demo=picking", async (tab) => {
    await tab.page.evaluate(() => navigator.clipboard.writeText("X=0.25 Y=30 Z=0.5"));
    await tab.click((await tab.report()).layout.controls.origin);
    await tab.tap("Control+v");
    await tab.click(fileMenu);
    await tab.click(copyLink);
    await tab.page.waitForURL(/#case=/); // The case is compressed in the background.
    link = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, await tab.page.evaluate(() => location.href));
    saved = await tab.savedCase();
    assert.deepEqual(saved.settings.origin, [0.25, 30, 0.5]);
  });
  await withTab(new URL(link).hash, async (tab) => {
    await tab.until((report) => report.demo === "picking");
    const { settings, camera } = await tab.savedCase(); // The game's clock has run on.
    assert.deepEqual([settings, camera], [saved.settings, saved.camera]);
  });
});

/** A case of the picking demo that names `level`, and can be told by the height of its origin. */
const caseOn = (level, height) =>
  JSON.stringify({ version: 2, demo: "picking", settings: { origin: [1, height, 2] }, world: { file: level } });

test("a link asks for its level, gives way to a dropped case, and keeps the good copy of a file", () => {
  const hall = fs.readFileSync(fixture("exports/hall.obj"));
  return withTab(`?demo=search#case=${deflateSync(caseOn("levels/hall.obj", 10)).toString("base64")}`, async (tab) => {
    const height = async () => (await tab.savedCase()).settings.origin[1];
    await tab.until(({ files }) => files.wanted[0] === "hall.obj");
    await tab.drop({ "hall.obj": hall });
    assert.equal(await height(), 10);
    assert.match(tab.page.url(), /#case=/);

    await tab.drop({ "a.json": caseOn("hall.obj", 20), "hall.obj": hall }, ({ news }) => news === "Opened a.json");
    assert.equal(await height(), 20);
    assert.doesNotMatch(tab.page.url(), /#case=/);

    await tab.drop({ "hall.obj": "f 1 2 3" }, ({ errors }) => errors.length === 1);
    const { files, layout } = await tab.drop({ "b.json": caseOn("hall.obj", 30) }, ({ news }) => news === "Opened b.json");
    assert.equal(await height(), 30);
    assert.match(files.errors.join(), /^hall.obj:1: /);
    assert.deepEqual((await tab.click(layout.notices.close_errors)).files.errors, []);

    await tab.betweenFrames(async () => {
      await tab.beginDrop({ "z.json": caseOn("hall.obj", 40) });
      await tab.beginDrop({ "c.json": caseOn("hall.obj", 50) });
    });
    await tab.until((report) => report.files.news === "Opened c.json" && !report.files.loading);
    assert.equal(await height(), 50, "the later of two drops wins, however close they are");
  }, small);
});

/** An OBJ file of a bumpy field, with `side` vertices each way. */
function field(side) {
  const lines = [];
  for (let i = 0; i < side * side; ++i) {
    lines.push(`v ${i % side} ${Math.sin(i * i).toFixed(2) / 8} ${Math.floor(i / side)}`);
  }
  for (let i = 1; i < side * (side - 1); ++i) {
    lines.push(i % side ? `f ${i} ${i + side} ${i + side + 1} ${i + 1}` : "");
  }
  return lines.join("\n");
}

test("frames go on during a load and a bake, and each can be cancelled", () =>
  withTab("?demo=navmesh", async (tab) => {
    // A task gets its next turn through a message. Holding those back stands for a file of any size.
    const hold = (isHeld) => tab.page.evaluate((held) => globalThis.holdTasks(held), isHeld);
    const allowOneTurn = async () => {
      await tab.page.waitForFunction(() => globalThis.heldTurns.length > 0);
      await tab.page.evaluate(() => globalThis.heldTurns.shift()());
      return tab.frames(2);
    };
    const large = { "field.obj": field(300) };
    await hold(true);
    await tab.beginDrop(large);
    const { files, layout } = await allowOneTurn();
    assert.equal(files.loading, "field.obj");
    assert.equal((await tab.click(layout.notices.cancel_load)).files.loading, null);
    await hold(false);
    assert.equal((await tab.frames(5)).files.level, null);

    await tab.drop(large);
    const [x, y] = (await tab.until(({ state }) => state.baking > 0)).layout.controls.drops;
    await hold(true);
    await tab.click([x, y + 28]); // "Cancel the bake" is the next row.
    await hold(false);
    await tab.until(({ state }) => /cancelled/.test(JSON.stringify(state)));
  }, { viewport: { width: 800, height: 600 }, script: () => {
    const post = MessagePort.prototype.postMessage;
    globalThis.heldTurns = [];
    globalThis.holdTasks = (held) => {
      MessagePort.prototype.postMessage = held ? function () { globalThis.heldTurns.push(() => post.call(this, null)); } : post;
      globalThis.heldTurns.splice(0).forEach((turn) => turn());
    };
  } }));

test("frames go on during an audit, which then lists its findings", () =>
  withTab("?demo=audit&set=radius=0.1", async (tab) => {
    const { frames } = await tab.until(({ state }) => "auditing" in state);
    const done = await tab.until(({ state }) => state.findings);
    assert.ok(done.frames > frames + 1);
    assert.ok(done.state.findings.some(({ kind }) => kind === "trap"));
  }, small));

test("Help opens the API reference in another tab", () =>
  withTab("?demo=search", async (tab) => {
    await tab.tap("F1");
    const { layout } = await tab.frames(4);
    const [reference] = await Promise.all([tab.page.waitForEvent("popup"), tab.click(layout.notices.api_reference)]);
    await reference.locator(".title", { hasText: "API reference" }).waitFor();
  }));

test("a browser that cannot pause a task still opens files", () =>
  withTab("?demo=search", (tab) => tab.drop({ "field.obj": field(100) }),
    { ...small, script: () => delete WebAssembly.Suspending && delete WebAssembly.promising }));

test("copying works by Safari's rule, and a link that is refused is shown", () =>
  withTab("?set=xray=true", async (tab) => {
    const clipboard = () => tab.page.evaluate(() => navigator.clipboard.readText());
    await tab.click(fileMenu);
    await tab.click(copyLink);
    await tab.until(({ files }) => files.news.startsWith("Copied a link"));
    const link = await clipboard();
    assert.equal(link, tab.page.url());

    await tab.click(fileMenu);
    await tab.click(fileMenu);
    await tab.tap("x");
    assert.equal((await tab.frames(10)).xray, null);
    assert.equal(await clipboard(), link, "a click that copies nothing leaves the clipboard alone");
    await tab.page.goto(`${site.address}#`);
    await tab.page.goto(link);
    await tab.until(({ xray, files }) => xray && files.news === "Opened the link");

    await tab.page.evaluate(() => (globalThis.refusesAll = true));
    await tab.click(fileMenu);
    await tab.click(copyLink);
    const shown = tab.page.getByRole("textbox");
    await shown.waitFor();
    assert.doesNotMatch((await tab.frames(2)).files.news, /Copied/);
    await tab.page.keyboard.press("Control+c");
    assert.deepEqual([await shown.inputValue(), await clipboard()], [tab.page.url(), tab.page.url()]);

    await tab.page.evaluate(() => (globalThis.refusesAll = false));
    await tab.page.getByRole("button", { name: "Close" }).click();
    const lesson = await tab.click((await tab.report()).layout.demo_list.picking);
    const { layout } = await tab.click(lesson.layout.lesson.sandbox);
    await tab.click(layout.controls.origin);
    await tab.page.keyboard.type("1 2 3");
    await tab.frames(2);
    await tab.tap("Control+a");
    await tab.tap("Control+c");
    await tab.until(async () => (await clipboard()) === "1 2 3");
  }, { script: () => {
    for (const name of ["write", "writeText"]) {
      const write = navigator.clipboard[name].bind(navigator.clipboard);
      navigator.clipboard[name] = (data) =>
        ["click", "keydown"].includes(globalThis.event?.type) && !globalThis.refusesAll
          ? write(data)
          : Promise.reject(new Error("not allowed"));
    }
  } }));

test("two tabs keep each other's preferences", () =>
  withTab("?demo=search", async (tab) => {
    const other = await Tab.openIn(tab.page.context(), site, "?demo=search");
    for (const [each, box, key] of [[tab, panelBox, "show_panel"], [other, timelineBox, "show_timeline"]]) {
      await each.page.bringToFront();
      await each.click(windowMenu);
      await each.click(box);
      await each.untilStored(`"${key}": false`);
    }
    await tab.page.reload();
    const [x, y, width, height] = (await tab.until((report) => report.frames > 2)).layout.scene;
    assert.deepEqual({ width: x + width, height: y + height }, tab.page.viewportSize());
  }));
