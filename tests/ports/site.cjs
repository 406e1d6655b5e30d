// Serves the built site on localhost, and drives it in headless Chromium.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");

const root = path.resolve(__dirname, "../..");
const folder = path.join(root, "build/web/site");
const types = {
  ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm",
};

async function serve() {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const name = path.normalize(request.url.split("?")[0]).replace(/\/$/, "/index.html");
    fs.readFile(path.join(folder, name), (missing, bytes) => {
      response.writeHead(missing ? 404 : 200, { "Content-Type": types[path.extname(name)] ?? "text/plain" }).end(bytes);
    });
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "proving-ground-"));
  const close = async () => {
    await browser.close();
    server.close();
    fs.rmSync(scratch, { recursive: true });
  };
  return { browser, requests, scratch, close, address: `http://127.0.0.1:${server.address().port}/` };
}

/** The program in one tab. */
class Tab {
  errors = [];

  /** `script` runs in the page before the site's own. */
  static async open(site, suffix = "", { script, ...options } = {}) {
    const context = await site.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    context.setDefaultTimeout(120_000);
    if (script) {
      await context.addInitScript(script);
    }
    return Tab.openIn(context, site, suffix);
  }

  static async openIn(context, site, suffix) {
    const tab = Object.assign(new Tab(), { site, page: await context.newPage() });
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("console", (line) => /WebGL:|GL_INVALID/.test(line.text()) && tab.errors.push(line.text()));
    await tab.page.goto(site.address + suffix);
    await tab.until((report) => report.frames > 2);
    return tab;
  }

  report() {
    return this.page.evaluate(() => globalThis.provingGround?.report());
  }

  async until(holds) {
    const deadline = Date.now() + 120_000;
    for (;;) {
      const report = await this.report();
      if (report && (await holds(report))) {
        return report;
      }
      if (Date.now() > deadline || this.errors.length > 0) {
        throw new Error(`never ${holds}: ${this.errors} ${JSON.stringify([report?.files, report?.state]).slice(0, 600)}`);
      }
      await this.page.waitForTimeout(50);
    }
  }

  /** Waits until the settings that the browser has stored hold the text. */
  untilStored(text) {
    const stored = () => new Promise((read) => {
      const opening = indexedDB.open("/home/web_user/.config");
      opening.onsuccess = () => {
        const all = opening.result.transaction("FILE_DATA").objectStore("FILE_DATA").getAll();
        all.onsuccess = () => read(all.result.map(({ contents }) => new TextDecoder().decode(contents)).join());
      };
    });
    return this.until(async () => (await this.page.evaluate(stored)).includes(text));
  }

  async frames(count) {
    const first = (await this.report()).frames;
    return this.until((report) => report.frames >= first + count);
  }

  /** Holds the next frame back until `act` is over, so that a press and its release are both there when it starts. */
  async betweenFrames(act) {
    const gate = await this.page.evaluateHandle(() => new Promise((held) => {
      const request = globalThis.requestAnimationFrame;
      globalThis.requestAnimationFrame = (frame) => {
        globalThis.requestAnimationFrame = request;
        held({ open: () => request(frame) });
      };
    }));
    await act();
    await gate.evaluate(({ open }) => open());
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(1);
    await this.betweenFrames(() => this.page.mouse.click(x, y));
    return this.frames(4);
  }

  async tap(key) {
    await this.betweenFrames(() => this.page.keyboard.press(key));
    return this.frames(2);
  }

  /** Drags files from the disk onto the page, and lets them go. */
  async beginDrop(files) {
    const from = fs.mkdtempSync(path.join(this.site.scratch, "drop-"));
    const paths = Object.entries(files).map(([name, bytes]) => {
      fs.writeFileSync(path.join(from, name), bytes);
      return path.join(from, name);
    });
    const devTools = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devTools.send("Input.dispatchDragEvent", { type, x: 200, y: 60, data: { items: [], files: paths, dragOperationsMask: 1 } });
    }
  }

  /** Waits until `holds` is true of the report's `files`, and nothing is loading. */
  async drop(files, holds = ({ level }) => level in files) {
    await this.beginDrop(files);
    await this.until((report) => !report.files.loading && holds(report.files));
    return this.frames(2);
  }

  /** The bytes of the file that this key downloads. */
  async download(key) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(key)]);
    return fs.readFileSync(await download.path());
  }

  async savedCase() {
    return JSON.parse(await this.download("Control+s"));
  }

  close() {
    return this.page.context().close();
  }
}

module.exports = { folder, root, serve, Tab };
