// The open list as a table. Names go in as text, never as markup.

// `pick`, when given, turns each name into a button.
function fillTable(holder, film, step, most, pick) {
  const { title, heads, columns, order, marks, replaced } = film.table;
  const waiting = order.filter((i) => film.joined[i] <= step && step < film.left[i]);
  const table = element("table");
  const head = element("tr", "", element("thead", "", table));
  element("th", "astar-name", head, title);
  for (const name of heads) element("th", "astar-figure", head, name);
  element("th", "astar-via", head, "via");
  element("td", "astar-mark", head);
  const body = element("tbody", "", table);
  for (const i of waiting.slice(0, most)) {
    const fresh = step > 0 && film.joined[i] === step;
    const row = element("tr", fresh ? "astar-fresh" : "", body);
    const name = film.names[film.nodes[i]];
    const first = element("td", "astar-name", row, pick ? undefined : name);
    first.title = name;
    if (pick) element("button", "", first, name).onclick = () => pick(film.nodes[i]);
    for (const column of columns) {
      const cell = element("td", "astar-figure", row, column[i]);
      const old = fresh && replaced[i] !== null ? column[replaced[i]] : column[i];
      if (old !== column[i]) element("s", "", cell, old).title = `was ${old}`;
    }
    const via = film.parents[i] === null ? "–" : film.names[film.nodes[film.parents[i]]];
    element("td", "astar-via", row, via).title = via;
    element("td", "astar-mark", row, fresh ? marks[i] : "");
  }
  const hidden = waiting.length - most;
  const rest = hidden > 0 ? `and ${hidden.toLocaleString("en")} more` : waiting.length ? "" : "empty";
  holder.replaceChildren(table, element("div", "astar-rest", null, rest));
}
