// The page: it puts the server's markup in place, and shows one panel at a time.

import { address, follow, get } from "./connection.js";
import "./taps.js";
import "./command.js";

const byId = (id) => document.getElementById(id);
const PANELS = { live: "live", cast: "cast", audit: "past", recap: "past", seats: "seats" };
let tab = "live";
let isFirst = true;
let latestLoad = 0;

function update(list, { order, items }) {
  const shown = new Map([...list.children].map((item) => [item.dataset.id, item]));
  for (const [id, markup] of Object.entries(items)) {
    const item = shown.get(id) ?? document.createElement("div");
    if (!shown.has(id) && !isFirst) item.className = "fresh";
    item.dataset.id = id;
    shown.set(id, item);
    if (item.markup !== markup) redraw(item, markup);
  }
  if (!order) return;
  const wanted = new Set(order);
  for (const [id, item] of shown) {
    if (wanted.has(id)) continue;
    if (item.contains(document.activeElement)) focusThePanel();
    item.remove();
  }
  let next = list.firstElementChild;
  for (const item of order.map((id) => shown.get(id))) {
    if (item === next) next = next.nextElementSibling;
    else list.insertBefore(item, next);
  }
}

// What the reader had opened, chosen or focused stays so.
function redraw(item, markup) {
  const hadFocus = item.contains(document.activeElement);
  const offer = document.activeElement?.dataset.offer;
  const wasOpen = item.querySelector("details")?.open;
  const chosen = item.querySelector("select")?.value;
  item.innerHTML = item.markup = markup;
  if (wasOpen) item.querySelector("details")?.setAttribute("open", "");
  if (chosen !== undefined && PANELS[tab] === "past") item.querySelector("select").value = chosen;
  for (const number of item.querySelectorAll("a.number")) number.removeAttribute("href");
  const buttons = [...item.querySelectorAll("button")];
  if (!hadFocus) return;
  const same = buttons.find((button) => button.dataset.offer === offer);
  if (same) same.focus({ preventScroll: true });
  else focusThePanel();
}

const focusThePanel = () => byId(PANELS[tab]).focus({ preventScroll: true });

function show() {
  const asked = location.hash.slice(1);
  tab = Object.hasOwn(PANELS, asked) && byId(PANELS[asked]) ? asked : "live";
  document.body.dataset.tab = tab;
  if (tab === "seats") byId("answer").replaceChildren(); // It may name a secret, and players come here to scan.
  for (const panel of document.querySelectorAll(".panel")) panel.hidden = panel.id !== PANELS[tab];
  for (const link of document.querySelectorAll(".tabs a")) {
    if (link.hash === `#${tab}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  byId("told").textContent = document.body.dataset.loading;
  loadPast();
}

async function loadPast() {
  if (PANELS[tab] !== "past" || isFirst) return;
  const load = ++latestLoad;
  const told = byId("told");
  const { ok, said } = await get(tab, { session: byId("session").value });
  if (load !== latestLoad) return;
  const opened = [...told.querySelectorAll("details")].map((details) => details.open);
  told[ok ? "innerHTML" : "textContent"] = said;
  told.querySelectorAll("details").forEach((details, index) => (details.open = Boolean(opened[index])));
}

// Entries may come faster than a long campaign's audit is made, so only one request is out at a time.
let isLoading = false;
let isStale = false;
async function keepPastFresh() {
  isStale = true;
  while (isStale && !isLoading) {
    [isStale, isLoading] = [false, true];
    await loadPast();
    isLoading = false;
  }
}

let sought = "";
async function find(name) {
  sought = name;
  const { ok, said } = name ? await get("sheets", { name }) : { said: "" };
  const place = byId("sought");
  if (name === sought && place.markup !== said) place[ok ? "innerHTML" : "textContent"] = place.markup = said;
}

byId("find").addEventListener("submit", (event) => {
  event.preventDefault();
  find(event.target.elements.name.value.trim());
});
byId("find").addEventListener("input", ({ target }) => target.value || find(""));

follow(
  (lists) => {
    for (const [id, change] of Object.entries(lists)) update(byId(id), change);
    if (lists.where) document.title = byId("where").querySelector("h1").dataset.title;
    const session = byId("session").dataset.latest;
    for (const link of document.querySelectorAll("a.replay")) link.href = address("replay", { session: link.closest("nav") ? session : "" });
    if (isFirst) setTimeout(() => byId("story").setAttribute("aria-live", "polite"), 1000);
    isFirst = false;
    if (lists.story) keepPastFresh();
    if (lists.story && sought) find(sought);
  },
  (status) => {
    if (!status && byId("answer").textContent === document.body.dataset.offline) byId("answer").replaceChildren();
    if (byId("connection").textContent !== status) byId("connection").textContent = status;
  },
);

addEventListener("hashchange", show);
byId("sessions").addEventListener("change", show);
show();

const root = document.documentElement;
const remembered = (action) => {
  try {
    return action(localStorage);
  } catch {
    return null; // Storage is switched off, so the choice lasts as long as the page.
  }
};
root.className = remembered((storage) => storage.getItem("theme")) ?? "";
byId("theme").addEventListener("click", () => {
  root.className = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  remembered((storage) => storage.setItem("theme", root.className));
});
