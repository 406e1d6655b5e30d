// Real multi-touch for a tab, through the DevTools protocol.

class Fingers {
  #down = new Map();
  /** The events' own clock, so that a slow machine does not turn a tap into a hold. */
  #seconds = Date.now() / 1000;

  static async on(tab) {
    return Object.assign(new Fingers(), { tab, devTools: await tab.page.context().newCDPSession(tab.page) });
  }

  #send(type, ids, seconds) {
    const touchPoints = ids.map((id) => ({ id, x: this.#down.get(id)[0], y: this.#down.get(id)[1] }));
    return this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (this.#seconds += seconds) });
  }

  press(id, point) {
    this.#down.set(id, point);
    return this.#send("touchStart", [...this.#down.keys()], 0.05);
  }

  /** `points` has the new place of each finger that moves, by its id. */
  move(points) {
    Object.entries(points).forEach(([id, point]) => this.#down.set(Number(id), point));
    return this.#send("touchMove", [...this.#down.keys()], 0.05);
  }

  /** After resting for `seconds`. */
  async lift(id, seconds = 0.15) {
    await this.#send("touchEnd", [id], seconds);
    this.#down.delete(id);
  }

  /** Waits until the program has taken all that was done, and its sheet is at rest. */
  async settled() {
    await this.tab.frames(3);
    return this.tab.until(({ layout }) => Number.isInteger(layout.sheet?.opening ?? 0));
  }

  async tap(point, seconds) {
    await this.press(9, point);
    await this.lift(9, seconds);
    return this.settled();
  }

  async drag([x, y], [right, down]) {
    await this.press(9, [x, y]);
    await this.move({ 9: [x + right, y + down] });
    await this.lift(9);
    return this.settled();
  }

  /** Two fingers side by side about a point, which go from one distance apart to another. */
  async pinch([x, y], from, to) {
    await this.press(1, [x - from / 2, y]);
    await this.press(2, [x + from / 2, y]);
    await this.move({ 1: [x - to / 2, y], 2: [x + to / 2, y] });
    await this.lift(1);
    await this.lift(2);
    return this.settled();
  }

  /** Scrolls the panel, or `area`, until the place that `find` takes from the layout is in it. Returns that place. */
  async scrollTo(find, area) {
    let { layout } = await this.tab.report();
    for (let swipes = 0; swipes < 12; ++swipes) {
      const [x, y, width, height] = area ?? layout.panel;
      const place = find(layout);
      if (place[1] > y + 10 && place[1] < y + height - 10) {
        return place;
      }
      const motion = Math.max(-0.9 * height, Math.min(0.9 * height, y + height / 2 - place[1]));
      ({ layout } = await this.drag([x + width / 2, y + (height - motion) / 2], [0, motion]));
    }
    throw new Error(`${find} never came into view`);
  }
}

module.exports = { Fingers };
