// The open list as a table. Names go in as text, never as markup.

const BATCH = 25; // rows, added whenever the list is scrolled to its end. More would slow each step.

// Keep a cell's "(2, 4)" on one line.
const unbroken = (text) => text.replace(/(\(\d+,) /g, "$1\u00a0");
const longestOf = (texts) => texts.reduce((best, text) => (text.length > best.length ? text : best), "");

// A row is [node, figures, via, joined, left, mark, was]: see OpenListRow in scene/frames.py.
class OpenList {
  constructor(parent) {
    this.box = element("div", "astar-list", parent);
    this.scroller = element("div", "astar-rows", this.box);
    this.scroller.tabIndex = 0;
    const table = element("table", "", this.scroller);
    [this.head, this.body, this.widest] = ["thead", "tbody", "tfoot"].map((tag) => element(tag, "", table));
    this.rest = element("div", "astar-rest", this.box);
    this.waiting = [];
    this.scroller.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.scroller;
      this.scrolled = scrollTop > 0; // Asking at each step would make the browser lay out the page.
      this.fill(scrollTop + clientHeight > scrollHeight - 20 ? this.body.rows.length + BATCH : 0);
    };
    this.watcher = new ResizeObserver(this.scroller.onscroll);
    this.watcher.observe(this.scroller);
  }

  load(panel) {
    this.panel = panel;
    this.box.hidden = !panel.table;
    const [title, heads, rows] = panel.table ?? ["", [], []];
    Object.assign(this, { heads, rows });
    for (const part of [this.head, this.widest]) part.replaceChildren();
    this.addRow(this.head, [title, ...heads, "via", ""], "th");
    // An unseen row of the longest texts sets the columns' widths, so that no step shifts them.
    const longest = (read) => longestOf(rows.map(read));
    const [name, via] = [0, 2].map((i) => this.onOneLine(longest((row) => panel.scene.names[row[i]] ?? "")));
    this.addRow(this.widest, [name, ...heads.map((_, i) => longest((row) => row[1][i])), via, longest((row) => row[5])]);
  }

  // A board has several lines.
  onOneLine(name) {
    return unbroken(name.replaceAll("\n", " / "));
  }

  nameOf(node) {
    return this.onOneLine(this.panel.scene.names[node] ?? "–");
  }

  addRow(parent, texts, tag = "td") {
    const row = element("tr", "", parent);
    const columns = ["name", ...this.heads.map(() => "figure"), "via", "mark"];
    texts.forEach((text, i) => element(text ? tag : "td", `astar-${columns[i]}`, row, text));
    return row;
  }

  show(number, most = this.scrolled ? this.body.rows.length : this.visible + 2) {
    this.number = number;
    this.waiting = this.rows.filter((row) => row[3] <= number && number < row[4]);
    this.body.replaceChildren();
    this.fill(most || BATCH);
  }

  // Add rows until there are `most`, and say how many are out of sight.
  fill(most) {
    const { number, waiting, body } = this;
    for (const [node, figures, via, joined, , mark, was] of waiting.slice(body.rows.length, most)) {
      const fresh = number > 0 && joined === number;
      const row = this.addRow(body, [this.nameOf(node), ...figures, this.nameOf(via), fresh ? mark : ""]);
      row.dataset.node = node;
      row.classList.toggle("astar-fresh", fresh);
      was.forEach((old, i) => {
        if (fresh && old !== figures[i]) element("s", "", row.cells[i + 1], old).title = `was ${old}`;
      });
    }
    const [{ bottom, height }, rows] = [this.scroller.getBoundingClientRect(), [...body.rows]];
    const whole = rows.filter((row) => row.getBoundingClientRect().bottom < bottom + 4).length;
    rows.forEach((row, i) => row.classList.toggle("astar-cut", i === whole && i > 0));
    const below = waiting.length - whole;
    this.visible = Math.ceil(height / 16);
    setText(this.rest, below ? `and ${below.toLocaleString("en")} more below` : waiting.length ? "" : "empty");
  }

  // The words shown when the pointer is over a node.
  describe(frame, node) {
    const entries = this.rows.filter((row) => row[0] === node && row[3] <= frame.number);
    const [latest] = entries.sort((a, b) => b[3] - a[3]);
    const figures = latest ? this.heads.map((head, i) => `${head} ${latest[1][i]}`).join(", ") : frame.look(node)[2];
    const state = frame.stateOf(node);
    const stateInWords = { current: "just taken", unreached: "" }[state] ?? state;
    return [this.nameOf(node), stateInWords, figures].filter(Boolean).join(" · ");
  }
}
