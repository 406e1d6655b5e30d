// The API reference in the site.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { folder, root, serve } = require("./site.cjs");

let site;
before(async () => (site = await serve()));
after(() => site.close());

const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const api = path.join(folder, "api");
const pages = new Map(fs.readdirSync(api).filter((name) => name.endsWith(".html")).map((name) => [name, read(api, name)]));
const textOf = (html) => html.replace(/<(script|style)[^]*?<\/\1>|<[^>]*>/g, "");
const letters = (text) => text.replace(/&#?\w+;|[^A-Za-z]/g, "");

test("every comment on a public declaration is on a page", () => {
  const shown = [...pages.values()].map((html) => letters(textOf(html))).join();
  const headers = fs.readdirSync(path.join(root, "engine"), { recursive: true })
    .filter((name) => /^\w+\/\w+\.h(pp)?$/.test(name));
  assert.ok(headers.length > 100);
  const notPublic = /^( *)private:[^]*?^\1(\};|public:)|^namespace detail \{(\n.*\n\}$|[^]*?^\} \/\/ namespace detail)|.*\n .*detail::.*/gm;
  const missing = headers.flatMap((name) => {
    const comments = name.endsWith(".h") ? /(?<=\/\* |^ +\* )(?!NOLINT|clang|---).*/gm : /(?<=\/\/\/).*/g;
    const lines = read(root, "engine", name).replace(notPublic, "").match(comments) ?? [];
    return lines.filter((line) => !shown.includes(letters(line))).map((line) => `${name}: ${line}`);
  });
  assert.deepEqual(missing, []);
});

test("no page shows markup or a type of detail", () => {
  const stray = /%[A-Za-z]|\\(brief|ref|name)|&lt;\/?(tt|span|em)&gt;|`|detail::[A-Z]/;
  const found = [...pages].flatMap(([name, html]) => textOf(html).match(stray)?.[0].concat(` in ${name}`) ?? []);
  assert.deepEqual(found, []);
});

test("every link leads somewhere in the site", () => {
  const hidden = /<div class="summary">[^]*?<\/div>/;
  const broken = [...pages].flatMap(([name, html]) =>
    [...html.replace(hidden, "").matchAll(/(?:href|src)="(?!javascript:)([^"#]*)#?([^"]*)"/g)]
      .filter(([, file, anchor]) =>
        anchor ? !pages.get(file || name)?.includes(`"${anchor}"`) : !fs.existsSync(path.join(api, file)))
      .map(([link]) => `${name}: ${link}`));
  assert.deepEqual(broken, []);
});

test("each name on the front page is a link", () => {
  const cells = [...pages.get("index.html").matchAll(/<\/td><td[^>]*>(.*?)(?=<\/td>)/g)].map(([, cell]) => cell);
  assert.ok(cells.length > 20);
  assert.deepEqual(cells.filter((cell) => /\w/.test(cell.replace(/<a .*?<\/a>/g, ""))), []);
});

test("on a phone, the site leads to it, its pages fit, and its search finds a call", async () => {
  const page = await site.browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)); // So that the cover stays.
  await page.goto(site.address);
  for (const name of ["API reference", "pg::Scene", "C++", "Crowds", "crowd/state.hpp"]) {
    await page.locator("#cover, #doc-content").getByRole("link", { name, exact: true }).first().tap();
    await page.locator(".title", { hasText: name.replace("pg::", "") }).waitFor();
    const overflow = await page.locator("#doc-content").evaluate((content) => content.scrollWidth - innerWidth);
    assert.ok(overflow <= 0, `${name} is ${overflow} px too wide`);
  }
  await page.locator("#MSearchField").pressSequentially("pg_crowd_step");
  await page.frameLocator("#MSearchResults").getByRole("link", { name: "pg_crowd_step" }).tap();
  await page.locator(".title", { hasText: "Crowds" }).waitFor();
  await page.getByRole("link", { name: "Demos" }).tap();
  await page.getByText(/needs WebGL 2/).waitFor();
  assert.deepEqual(errors, []);
  await page.close();
});
