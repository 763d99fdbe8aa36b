// Buttons, keys and autoplay.
let timer = null;
let speed = 1;

function autoplay(on) {
  clearTimeout(timer);
  const readingTime = () => Math.min(1200 + 35 * current.innerText.length, 9000) / speed;
  timer = on ? setTimeout(() => autoplay(step(byId("unit").value, 1)), readingTime()) : null;
  byId("play").setAttribute("aria-pressed", on);
}

const KEYS = {
  ArrowRight: () => step("exchange", 1),
  ArrowLeft: () => step("exchange", -1),
  ArrowDown: () => step("entry", 1),
  ArrowUp: () => step("entry", -1),
  c: () => step("scene", 1),
  C: () => step("scene", -1),
  s: () => step("session", 1),
  S: () => step("session", -1),
  Home: () => go(exchangeAt(0), { jump: true }),
  End: () => go(exchangeAt(entries.length - 1), { jump: true }),
  n: () => search(byId("words").value, 1),
  N: () => search(byId("words").value, -1),
  "/": () => byId("words").select(),
  p: (wasPlaying) => autoplay(!wasPlaying),
  "+": (wasPlaying) => hasten(1.5, wasPlaying),
  "-": (wasPlaying) => hasten(1 / 1.5, wasPlaying),
};
const SYNONYMS = { l: "ArrowRight", h: "ArrowLeft", j: "ArrowDown", k: "ArrowUp", g: "/" };

function hasten(factor, wasPlaying) {
  speed = Math.min(Math.max(speed * factor, 0.25), 8);
  autoplay(wasPlaying);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !byId("replay").matches(".shown")) return;
  const key = SYNONYMS[event.key] ?? event.key;
  if (event.target.matches("input, select, #involved")) {
    if (event.key === "Escape") event.target.blur();
  } else if (/^[0-9]$/.test(event.key)) {
    byId("words").value = "";
    byId("words").focus();
  } else if (KEYS[key]) {
    const wasPlaying = timer !== null;
    event.preventDefault();
    autoplay(false);
    KEYS[key](wasPlaying);
  }
}

function wireReplay() {
  const on = (target, type, act) =>
    target.addEventListener(type, (event) => {
      autoplay(false);
      act(event);
    });
  on(byId("forward"), "click", () => step(byId("unit").value, 1));
  on(byId("back"), "click", () => step(byId("unit").value, -1));
  on(byId("contents"), "change", ({ target }) => go(byId(`x${target.value}`), { jump: true }));
  on(byId("search"), "submit", (event) => {
    event.preventDefault();
    byId("words").blur();
    search(byId("words").value, 1);
  });
  on(byId("story"), "click", (event) => {
    const number = event.target.closest("a.number");
    const exchange = event.target.closest(".exchange");
    if (number) {
      event.preventDefault();
      go(number.parentNode, { jump: true });
    } else if (exchange && getSelection().isCollapsed) go(exchange);
  });
  addEventListener("hashchange", () => autoplay(false));
  addEventListener("keydown", onKey);
  byId("words").addEventListener("focus", () => autoplay(false));
  byId("play").addEventListener("click", () => autoplay(timer === null));
  byId("drawer").addEventListener("click", () => {
    byId("drawer").setAttribute("aria-expanded", document.querySelector(".desk").classList.toggle("open"));
    showSheets(from, to);
    bringIntoView();
  });
}

byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const isDark = getComputedStyle(root).colorScheme === "dark";
  root.classList.toggle("light", isDark);
  root.classList.toggle("dark", !isDark);
});
document.documentElement.classList.add("live");
if (entries.length) wireReplay();
addEventListener("hashchange", followAddress);
addEventListener("load", followAddress); // Again, after the browser's own scroll to the fragment.
followAddress();
