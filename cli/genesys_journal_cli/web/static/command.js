// The Mesa's command line. Tab completes, the arrows choose or recall, and Enter records.

import { newIntent, post } from "./connection.js";
import { tell } from "./taps.js";

const form = document.getElementById("command");
const input = document.getElementById("line");
const list = document.getElementById("completions");
const typed = [];
let recalled = 0;
let offered = { before: null, items: [] };
let chosen = -1;
let pending = null;
let isSending = false;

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

async function suggest() {
  const before = beforeCursor();
  if (!before) return offer(null, []);
  const { items = [] } = await post("complete", { text: before }, []);
  if (before === beforeCursor() && !isSending) offer(before, items);
}

async function accept(index) {
  if (offered.before !== beforeCursor()) await suggest(); // Typing has outrun the server.
  if (offered.before !== beforeCursor() || !offered.items[index]) return;
  input.setRangeText(offered.items[index].text, 0, input.selectionStart, "end");
  suggest();
}

function onKey(event) {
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
  if (!line.trim() || isSending) return;
  if (pending?.line !== line) pending = { line, ...newIntent() };
  isSending = true;
  offer(null, []);
  input.value = ""; // At once, so that the next line can be typed.
  const result = await post("line", pending);
  isSending = false;
  tell(result);
  recalled = typed.push(line);
  if (result.ok) {
    pending = null;
    document.getElementById("live").scrollTop = 0;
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
  input.addEventListener("keydown", onKey);
  input.addEventListener("blur", () => offer(null, []));
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    accept([...list.children].indexOf(event.target.closest("li")));
  });
}
