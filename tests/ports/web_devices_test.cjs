// The browser build, with stand-ins for what the headless browser lacks: gamepads, and a graphics card's extension.
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { serve, Tab } = require("./site.cjs");

let site;
before(async () => (site = await serve()));
after(() => site.close());

/** Starts the program again, with `prepare(argument)` run in the page first. */
async function reloadAfter(tab, prepare, argument) {
  await tab.page.addInitScript(prepare, argument);
  await tab.page.reload();
  await tab.until((report) => report.frames > 2);
}

test("a gamepad drives from any slot, behind an empty one and a device of another kind", async () => {
  const tab = await Tab.open(site, "?demo=range", { viewport: { width: 800, height: 450 } });
  await tab.page.evaluate(() => {
    const device = (mapping) => ({ id: "", mapping, axes: [0, 0, 0, 0], buttons: Array(17).fill({ pressed: false, value: 0 }) });
    globalThis.gamepad = device("standard");
    navigator.getGamepads = () => [null, device(""), globalThis.gamepad, null];
  });
  const press = (button, value) =>
    tab.page.evaluate(([index, state]) => (globalThis.gamepad.buttons[index] = state), [button, { pressed: value > 0, value }]);
  const [a, rightTrigger] = [0, 7];
  const { state } = await tab.frames(3);
  assert.equal(state.shots, 0);
  await press(a, 1);
  await tab.until((report) => report.state.shots > 0);
  await press(a, 0);
  await press(rightTrigger, 1);
  const { heading } = (await tab.until((report) => report.state.buggy.position[2] < state.buggy.position[2] - 0.5)).state.buggy;
  await tab.page.evaluate(() => (globalThis.gamepad.axes[0] = 1));
  await tab.until((report) => report.state.buggy.heading < heading - 0.2);
  assert.deepEqual(tab.errors, []);
  await tab.close();
});

/**
 * Offers WEBGL_provoking_vertex, in the page. The software renderer always takes the last vertex, so to obey the
 * request this moves the first vertex of each of a mesh's triangles to the end.
 */
function offerProvokingVertex(obeys) {
  const gl = WebGL2RenderingContext.prototype;
  const { bufferData, getExtension } = gl;
  const extension = {
    FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
    provokingVertexWEBGL: (mode) => (globalThis.firstProvokes = mode === 0x8e4d),
  };
  gl.getExtension = function (name) {
    return name === "WEBGL_provoking_vertex" ? extension : getExtension.call(this, name);
  };
  gl.bufferData = function (target, data, usage, offset, length) {
    if (!obeys || !globalThis.firstProvokes || target !== this.ELEMENT_ARRAY_BUFFER || usage !== this.STATIC_DRAW) {
      return bufferData.apply(this, arguments);
    }
    const indices = new Uint32Array(data.buffer, data.byteOffset + (offset ?? 0), (length ?? data.byteLength) / 4);
    return bufferData.call(this, target, indices.map((_, i) => indices[i % 3 === 2 ? i - 2 : i + 1]), usage);
  };
}

test("where the browser prefers the first provoking vertex it is used, and the picture is the same", async () => {
  const picture = async (obeys) => {
    const tab = await Tab.open(site, "?demo=picking", { viewport: { width: 900, height: 500 } });
    if (obeys !== undefined) {
      await reloadAfter(tab, offerProvokingVertex, obeys);
      assert.equal(await tab.page.evaluate(() => globalThis.firstProvokes), true);
    }
    const [x, y, width, height] = (await tab.frames(2)).layout.scene;
    const bytes = await tab.page.screenshot({ clip: { x, y: y + height / 2, width, height: height / 4 } });
    assert.deepEqual(tab.errors, []);
    await tab.close();
    return bytes;
  };
  const plain = await picture();
  assert.ok(plain.equals(await picture(true)));
  assert.ok(!plain.equals(await picture(false)), "the wrong vertex shows");
});
