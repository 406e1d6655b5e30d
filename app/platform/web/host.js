// An Emscripten library: the functions that app/platform/system/host_web.cpp calls.
addToLibrary({
  page_run_frames__deps: ["$wasmTable"],
  /** @param {number} frame */
  page_run_frames: (frame) => {
    const next = () => {
      try {
        Module.page.beforeFrame();
        if (wasmTable.get(frame)()) {
          requestAnimationFrame(next);
        } else {
          Module.page.onStop();
        }
      } catch (error) {
        Module.page.onStop(error);
        throw error;
      }
    };
    requestAnimationFrame(next);
  },

  page_download__deps: ["$UTF8ToString"],
  /** @param {number} path */
  page_download: (path) => Module.page.download(UTF8ToString(path)),

  page_is_on_apple: () => /Mac|iP/.test(navigator.platform),

  page_pick_files__deps: ["$UTF8ToString"],
  /** @param {number} extensions */
  page_pick_files: (extensions) => Module.page.pickFiles(UTF8ToString(extensions)),

  page_note_opened__deps: ["$UTF8ToString"],
  /** @param {number} name */
  page_note_opened: (name) => Module.page.onOpened(UTF8ToString(name)),

  page_take_error__deps: ["$lendText"],
  page_take_error: () => lendText(Module.page.errors.shift() ?? ""),

  page_offer_copy: () => void (Module.page.clipboardWriter.isOffered = true),

  page_take_copied: () => {
    const writer = Module.page.clipboardWriter;
    const { hasCopied } = writer;
    writer.hasCopied = false;
    return hasCopied;
  },

  page_update_settings__deps: ["$wasmTable"],
  /** @param {number} change */
  page_update_settings: (change) => Module.storage.update(wasmTable.get(change)),

  page_copy_link__deps: ["$UTF8ToString"],
  /** @param {number} caseText */
  page_copy_link: (caseText) => void Module.page.copyLink(UTF8ToString(caseText)),

  page_copy_address__deps: ["$UTF8ToString"],
  /** @param {number} query */
  page_copy_address: (query) => Module.page.copyAddress(UTF8ToString(query)),

  page_open_api_reference: () => void window.open("api/index.html"),

  /** @param {number} touch */
  page_take_touch: (touch) => {
    const event = Module.page.touches.shift();
    new Float64Array(HEAPU8.buffer, touch, 5).set(event ?? []);
    return event !== undefined;
  },

  page_has_coarse_pointer: () => matchMedia("(pointer: coarse)").matches,

  page_offer_report__deps: ["$wasmTable", "$UTF8ToString"],
  /** @param {number} report */
  page_offer_report: (report) => {
    window.provingGround = { report: () => JSON.parse(UTF8ToString(wasmTable.get(report)())) };
  },

  /** @type {(character: number, size: number, coverage: number) => void} */
  page_draw_glyph: (character, size, coverage) => {
    HEAPU8.set(Module.page.glyph(String.fromCodePoint(character), size), coverage);
  },
});
