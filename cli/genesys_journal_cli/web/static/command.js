// The Mesa's command line. Tab completes, the arrows choose or recall, and Enter records.

import { tell } from "./answers.js";
import { link, post } from "./connection.js";
import { sendOnce } from "./intents.js";

const form = document.getElementById("command");
const input = document.getElementById("line");
const list = document.getElementById("completions");
const choices = document.getElementById("choices");
const KEYS = [..."1234567890-="];
const typed = [];
let recalled = 0;
let offered = { before: null, items: [] };
let chosen = -1;
let unanswered = null;
let sending = null;

const beforeCursor = () => input.value.slice(0, input.selectionStart);

function offer(before, items) {
  offered = { before, items };
  list.replaceChildren(
    ...items.map(({ display, note }, index) => {
      const item = Object.assign(document.createElement("li"), { id: `completion-${index}`, textContent: display });
      item.setAttribute("role", "option");
      item.append(Object.assign(document.createElement("small"), { textContent: note }));
      return item;
    }),
  );
  list.hidden = !items.length;
  input.setAttribute("aria-expanded", !list.hidden);
  choose(-1);
}

function choose(index) {
  chosen = index;
  [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === index));
  input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

const completions = async (text) => (await post("complete", { text }, [])).items ?? [];

async function suggest() {
  const before = beforeCursor();
  if (!before) return offer(null, []);
  const items = await completions(before);
  if (before === beforeCursor() && document.activeElement === input) offer(before, items);
}

// Typing may outrun the server, both before Tab and after it.
async function accept(index) {
  const before = beforeCursor();
  const item = (offered.before === before ? offered.items : await completions(before))[index];
  if (!item || !beforeCursor().startsWith(before)) return;
  input.setRangeText(item.text + beforeCursor().slice(before.length), 0, input.selectionStart, "end");
  suggest();
}

// The browser would join them, and a secret line would become the end of a public one.
function refuseSeveralLines(event) {
  if (!/[\r\n]/.test((event.clipboardData ?? event.dataTransfer).getData("text").trim())) return;
  event.preventDefault();
  tell({ ok: false, said: form.dataset.several });
}

// A line with several readings, or one that lacks something: a key or a tap picks.
function ask(options) {
  choices.hidden = !options.length;
  choices.replaceChildren(
    ...options.map(({ label, line }, index) => {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.append(Object.assign(document.createElement("kbd"), { textContent: KEYS[index] }), ` ${label}`);
      button.addEventListener("click", () => {
        input.value = line;
        form.requestSubmit();
      });
      return button;
    }),
  );
}

function onKey(event) {
  const choice = choices.children[KEYS.indexOf(event.key)];
  if (choice && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    return choice.click();
  }
  if (event.key !== "Shift") ask([]);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const count = list.children.length;
  const isDismissed = list.hidden && offered.before === beforeCursor();
  if (event.key === "Escape") offer(beforeCursor(), []);
  else if (event.key === "Tab" && !event.shiftKey && input.value && !isDismissed) accept(Math.max(chosen, 0));
  else if (event.key === "Enter" && chosen >= 0) accept(chosen);
  else if (step && count) choose(chosen < 0 && step < 0 ? count - 1 : (chosen + step + count) % count);
  else if (step) {
    recalled = Math.min(Math.max(recalled + step, 0), typed.length);
    input.value = typed[recalled] ?? "";
  } else return;
  event.preventDefault();
}

async function record(event) {
  event.preventDefault();
  const line = input.value;
  if (sending && !(await sending).ok) return; // It may rest on the line that was just refused.
  if (!line.trim() || sending || !input.value.startsWith(line)) return;
  offer(null, []);
  ask([]);
  if (link.isDown) return tell({ ok: false, said: document.body.dataset.offline });
  input.value = input.value.slice(line.length); // At once, so that the next line can be typed.
  sending = sendOnce("line", "line", { line }, []);
  const result = await sending;
  sending = null;
  tell(result);
  ask(result.choices ?? []);
  recalled = typed.push(line);
  const wasDropped = result.repeat && unanswered !== null && unanswered !== line;
  unanswered = result.ok ? null : (unanswered ?? line);
  if (result.ok && !wasDropped) {
    document.getElementById("live").scrollTop = 0;
  } else if (result.isLost && input.value) {
    tell({ ...result, notices: [line] });
  } else if (!input.value) {
    input.value = result.line ?? line;
    input.focus();
    const units = (characters) => [...input.value].slice(0, characters).join("").length;
    if (result.fault) input.setSelectionRange(...result.fault.map(units));
  }
}

if (form) {
  form.addEventListener("submit", record);
  input.addEventListener("input", suggest);
  input.addEventListener("input", () => ask([]));
  input.addEventListener("keydown", onKey);
  input.addEventListener("paste", refuseSeveralLines);
  input.addEventListener("drop", refuseSeveralLines);
  input.addEventListener("blur", () => offer(null, []));
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    accept([...list.children].indexOf(event.target.closest("li")));
  });
}
