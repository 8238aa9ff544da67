"use strict";
// Names reach the page only as text nodes, and as links that the report has checked.
const { names, nodes } = JSON.parse(document.getElementById("data").textContent);
const table = document.getElementById("nodes"), body = table.tBodies[0], rows = [...body.rows];
const search = document.getElementById("search"), panel = document.getElementById("chosen");
const buttonOf = row => row.querySelector("button");
const shown = () => [...body.rows].filter(row => !row.hidden);
const onlyCrawled = document.getElementById("crawled");
let current = rows[0];

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const percent = share => (share === 0 ? 0 : (100 * share).toPrecision(3)) + "%";

function linkTo(name) {
  const text = make("bdi", {}, name.text);
  return name.link ? make("a", { href: name.link, rel: "noreferrer nofollow" }, text) : text;
}

function neighbour(place) {
  if (place >= rows.length) return linkTo(names[place]);
  const onclick = () => { choose(rows[place]); panel.focus(); };
  return make("button", { onclick }, make("bdi", {}, names[place].text));
}

function sharesOf(title, rank, links, ...others) {
  const more = `${links.others.toLocaleString("en")} more link${links.others === 1 ? "" : "s"}`;
  const lines = links.named.map(([place, share]) => [neighbour(place), share])
    .concat([[more, links.others && links.othersRank], ...others].filter(([, share]) => share > 0));
  return [make("h4", {}, title), make("table", {}, make("tbody", {}, ...lines.map(([label, share]) =>
    make("tr", {}, make("td", { className: label.nodeType ? "" : "faint" }, label),
      make("td", { className: "number" }, percent(rank && share / rank))))))];
}

function choose(row) {
  const place = rows.indexOf(row), node = nodes[place];
  current.removeAttribute("aria-current");
  row.setAttribute("aria-current", "true");
  current = row;
  offerStop();
  panel.replaceChildren(
    make("h3", {}, linkTo(names[place])),
    make("p", { className: "faint" }, `Position ${place + 1}, with the rank ${node.rank.toPrecision(6)}. Of that:`),
    ...sharesOf("Comes from", node.rank, node.in, ["random jumps", node.jump], ["dangling rank", node.dangling]),
    ...sharesOf("Goes to", node.rank, node.out, ["random jumps", node.jumped], ["no link: it dangles", node.unlinked]));
}

// The table is one stop for the tab key, and the arrow keys move within it.
function offerStop() {
  const stop = current.hidden ? shown()[0] : current;
  for (const row of rows) buttonOf(row).tabIndex = row === stop ? 0 : -1;
}

body.addEventListener("click", event => {
  const row = event.target.closest("tr");
  choose(row);
  if (panel.offsetTop > table.parentElement.offsetTop) panel.scrollIntoView({ block: "nearest" });
});

body.addEventListener("keydown", event => {
  const all = shown(), step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: all.length, Home: -all.length }[event.key];
  if (!step) return;
  event.preventDefault();
  choose(all[Math.min(Math.max(all.indexOf(event.target.closest("tr")) + step, 0), all.length - 1)]);
  buttonOf(current).focus();
});

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  rows.forEach((row, place) => {
    const text = `${row.cells[1].textContent} ${names[place].link ?? ""}`.toLowerCase();
    row.hidden = onlyCrawled?.checked && "uncrawled" in row.dataset || !words.every(word => text.includes(word));
  });
  document.getElementById("found").textContent = `${shown().length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  offerStop();
}
search.addEventListener("input", filter);
onlyCrawled?.addEventListener("change", filter);

const headings = [...table.tHead.rows[0].cells], byName = new Intl.Collator("en", { numeric: true }).compare;
headings.forEach((heading, column) => buttonOf(heading).addEventListener("click", () => {
  const order = { ascending: "descending", descending: "ascending" }[heading.getAttribute("aria-sort")] ?? heading.dataset.first ?? "ascending";
  const keyOf = row => Number(row.cells[column].dataset.key ?? row.cells[column].textContent);
  const compare = column === 1 ? (a, b) => byName(buttonOf(a).textContent, buttonOf(b).textContent) : (a, b) => keyOf(a) - keyOf(b);
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  body.append(...rows.slice().sort((a, b) => order === "ascending" ? compare(a, b) : compare(b, a)));
  table.parentElement.scrollTop = 0;
}));

filter();
choose(shown()[0] ?? current);
