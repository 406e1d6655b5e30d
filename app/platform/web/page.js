// What the program asks of the page: files, links, the clipboard, fingers and the keyboard's layout.

import { ClipboardWriter } from "./clipboard.js";

const linkPrefix = "#case=";
const linkFile = "the link"; // The program calls it by this name.

/**
 * @param {BlobPart} data
 * @param {CompressionStream | DecompressionStream} through
 */
async function piped(data, through) {
  return new Uint8Array(await new Response(new Blob([data]).stream().pipeThrough(through)).arrayBuffer());
}

/** @param {string} text */
async function packed(text) {
  const bytes = await piped(text, new CompressionStream("deflate"));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} base64 */
function unpacked(base64) {
  const bytes = Uint8Array.from(atob(decodeURIComponent(base64)), (letter) => letter.charCodeAt(0));
  return piped(bytes, new DecompressionStream("deflate"));
}

export class Page {
  /** Paths for the program to open. @type {string[]} */
  dropped = [];
  /** For the program to show. @type {string[]} */
  errors = [];
  /** What each key types, by its `code`, as far as is known. @type {Map<string, string>} */
  characters = new Map();
  /** Events of fingers and pens for the program, each as a `host::Touch`. @type {number[][]} */
  touches = [];
  clipboard = "";
  clipboardWriter = new ClipboardWriter();
  /** Those that are yet to be `dropped`. @type {string[][]} */
  #groups = [];
  #arrivals = 0;
  #latestArrival = Promise.resolve();
  #picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  #files;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {ProgramFiles} files
   * @param {(error?: unknown) => void} onStop
   */
  constructor(canvas, files, onStop) {
    this.#files = files;
    this.onStop = onStop;
    for (const folder of ["/arrivals", "/files"]) {
      files.mkdir(folder);
    }
    files.chdir("/files");

    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open([...(event.dataTransfer?.files ?? [])]);
    });
    this.#picker.addEventListener("change", () => this.#open([...(this.#picker.files ?? [])]));
    addEventListener("hashchange", () => this.openLink());
    addEventListener("paste", (event) => (this.clipboard = event.clipboardData?.getData("text") ?? ""));

    // A drag goes on outside the window, and the other buttons are the program's.
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
    this.#listenForTouches(canvas);

    // Some browsers report the whole keyboard layout. In the others it is learnt as keys are pressed.
    navigator.keyboard?.getLayoutMap().then((layout) => (this.characters = new Map(layout)), console.warn);
    addEventListener("keydown", (event) => this.#onKey(event), true);
    addEventListener("keypress", (event) => event.preventDefault());
  }

  /** @param {HTMLCanvasElement} canvas */
  #listenForTouches(canvas) {
    const phases = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);
    phases.forEach((type, phase) =>
      canvas.addEventListener(type, (event) => {
        if (event.pointerType !== "mouse" && (type !== "pointermove" || event.buttons !== 0)) {
          event.preventDefault(); // Or the browser would repeat a tap as a mouse's click.
          this.touches.push([event.pointerId, phase, event.clientX, event.clientY, event.timeStamp / 1000]);
        }
      }));
    // Emscripten's GLFW would make the first finger a mouse.
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      addEventListener(type, (event) => event.target === canvas && event.stopPropagation(), true);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const withControl = event.ctrlKey || event.metaKey;
    if (event.key.length === 1 && !event.shiftKey && !event.altKey) {
      this.characters.set(event.code, event.key.toLowerCase());
    }
    if (["F1", "F12", "Tab", "Backspace"].includes(event.key) || (withControl && /^[osa]$/i.test(event.key))) {
      event.preventDefault();
    }
  }

  /** The program takes all that is dropped in one frame for one group. */
  beforeFrame() {
    this.dropped.push(...(this.#groups.shift() ?? []));
    this.clipboardWriter.beforeFrame();
  }

  /** @param {string} extensions */
  pickFiles(extensions) {
    this.#picker.accept = extensions;
    this.#picker.value = "";
    this.#picker.click();
  }

  /**
   * Gives files to the program, together, and after those that came before. Each group has a folder of its own, from
   * which the program moves them to its working folder if they open.
   * @param {File[] | Promise<File[]>} given
   */
  #open(given) {
    const hand = async () => {
      const folder = `/arrivals/${++this.#arrivals}`;
      this.#files.mkdir(folder);
      const paths = [];
      for (const file of await given) {
        const path = `${folder}/${file.name}`;
        try {
          this.#files.writeFile(path, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
          paths.push(path);
        } catch {
          this.errors.push(`${file.name}: the browser cannot read this; it is a folder, is too large, or has been moved`);
        }
      }
      this.#groups.push(paths);
    };
    return (this.#latestArrival = this.#latestArrival.then(hand));
  }

  /** @param {string} path */
  download(path) {
    const href = URL.createObjectURL(new Blob([this.#files.readFile(path)]));
    Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {string} text */
  copy(text) {
    this.clipboard = text;
    this.clipboardWriter.write(Promise.resolve(text));
  }

  /**
   * The case goes after the #, which a browser never sends to the server.
   * @param {string} caseText
   */
  async copyLink(caseText) {
    const link = packed(caseText).then((base64) => location.origin + location.pathname + linkPrefix + base64);
    await this.clipboardWriter.write(link);
    this.clipboard = await link;
    history.replaceState(null, "", this.clipboard);
  }

  /** @param {string} query */
  copyAddress(query) {
    this.copy(`${location.origin}${location.pathname}?${query}`);
  }

  openLink() {
    if (!location.hash.startsWith(linkPrefix)) {
      return Promise.resolve();
    }
    const read = async () => {
      try {
        const bytes = await unpacked(location.hash.slice(linkPrefix.length));
        JSON.parse(new TextDecoder().decode(bytes));
        return [new File([bytes], linkFile)];
      } catch {
        this.errors.push("This link is damaged or cut off, so its case cannot be opened.");
        return [];
      }
    };
    return this.#open(read());
  }

  /**
   * Once another file is open, a reload must not bring the link's case back.
   * @param {string} name
   */
  onOpened(name) {
    if (name !== linkFile && location.hash.startsWith(linkPrefix)) {
      history.replaceState(null, "", location.pathname + location.search);
    }
  }

  /**
   * Coverage, row by row.
   * @param {string} character
   * @param {number} size
   */
  glyph(character, size) {
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(size, size).getContext("2d"));
    Object.assign(pen, { font: `${0.88 * size}px sans-serif`, textAlign: "center" });
    pen.fillText(character, size / 2, Math.round(0.8 * size));
    return pen.getImageData(0, 0, size, size).data.filter((_, index) => index % 4 === 3);
  }
}
