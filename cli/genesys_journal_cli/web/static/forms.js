// The open form. The page holds only its answers, and the server draws what follows from them.

import { reading, tell } from "./answers.js";
import { get, link, pause, post } from "./connection.js";
import { sendOnce } from "./intents.js";
import { byId, patch } from "./lists.js";
import { keep, recall } from "./memory.js";

const TYPING = 200;
const PLACE = `form ${location.pathname}`;
const dialog = byId("asking");
const holder = dialog.lastElementChild;
const drafts = new Map();
let open = null;
let edits = 0;
let typing;

export async function openForm(form, answers = {}, tapped = "") {
  const carried = open && !open.form ? open.answers : {};
  const draft = JSON.stringify([form, answers]);
  open = { form, answers: drafts.get(draft) ?? { ...carried, ...answers }, tapped, draft, isNew: true };
  drafts.delete(draft);
  await refresh();
}

export async function openMenu(answers = {}) {
  const result = await get("menu", {}, 4000);
  if (!result.ok) return tell(result);
  open = { form: "", answers };
  holder.innerHTML = result.said;
  show(matchMedia("(pointer: fine)").matches && byId("seek"));
}

// Also called when the game moves on, which may change the options and the price.
export async function refresh() {
  if (!open || !(open.form || open.tapped)) return;
  const [edit, asked] = [++edits, open];
  const { form, answers, tapped } = asked;
  const result = await post("form", { form, answers, tapped }, asked.isNew ? [] : [500]);
  if (edit !== edits || asked !== open) return;
  if (!result.isLost) delete dialog.dataset.edited;
  if (!result.ok) return asked.isNew ? giveUp(result) : say(result.said);
  if (!result.markup) return openMenu(result.answers);
  open = { form: result.form, answers: result.answers, tapped, draft: asked.draft, terms: result.terms, isRefused: result.is_refused };
  keep(PLACE, open);
  const fresh = Object.assign(document.createElement("div"), { innerHTML: result.markup }).firstElementChild;
  if (asked.isNew) {
    holder.replaceChildren(fresh);
    return show(holder.querySelector(".due input"));
  }
  const alert = holder.querySelector("[role=alert]").textContent;
  const hadFocus = holder.contains(document.activeElement);
  patch(holder.firstElementChild, fresh);
  say(alert === document.body.dataset.unsent && !asked.wasSent ? "" : alert);
  open.wasSent = asked.wasSent;
  if (asked.isPicked || (hadFocus && !holder.contains(document.activeElement))) goOn();
}

function giveUp(result) {
  if (result.isLost && open.isKept) return; // It is asked for again once the table answers.
  if (dialog.open) dialog.close();
  open = null;
  keep(PLACE, null);
  tell(result.isLost ? { ok: false, said: document.body.dataset.offline } : result);
}

function show(focused) {
  byId("answer").replaceChildren();
  if (!dialog.open) dialog.showModal();
  (focused || holder.querySelector("h2")).focus();
}

function goOn() {
  const due = holder.querySelector(".field.due");
  if (due) due.scrollIntoView({ block: "nearest" });
  if (holder.contains(document.activeElement)) return;
  (due?.querySelector("button, input, select") ?? holder.querySelector("[data-id=send]")).focus({ preventScroll: true });
}

function say(text) {
  const alert = holder.querySelector("[role=alert]");
  if (alert) alert.textContent = text;
}

function change(answers, delay = 0) {
  Object.assign(open.answers, answers);
  open.terms = open.isRefused = null;
  edits++;
  dialog.dataset.edited = ""; // What the form shows is out of date.
  keep(PLACE, open);
  say("");
  clearTimeout(typing);
  typing = setTimeout(refresh, delay);
}

function pick(button) {
  const { answer: name, die } = button.dataset;
  const was = open.answers[name] ?? "";
  let value = "optional" in button.dataset && was === button.value ? "" : button.value;
  if (die) value = [...was].map((face, at) => (at === Number(die) ? value : face)).join("");
  for (const chip of button.parentNode.querySelectorAll("[aria-pressed]")) chip.setAttribute("aria-pressed", chip === button && value !== "");
  open.isPicked = true;
  change({ [name]: value, open: "" });
}

// Sends a form or a button. An answer that may still be contested waits out the others' time.
export async function send(form, answers, terms, whileWaiting = tell) {
  for (;;) {
    const what = [form, answers.creation, answers.attack].join();
    const result = await sendOnce(what, "tap", { form, answers, terms: terms ?? null });
    if (result.ok) {
      if (form !== "reword" && !["live", "prepare", "audit"].includes(document.body.dataset.tab)) location.hash = "live";
      byId("live").scrollTop = 0; // It runs from the bottom up.
      reading.close();
    }
    if (!result.wait) return result;
    whileWaiting({ ok: true, said: result.said });
    await pause(1000);
  }
}

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [sent, button] = [open, holder.querySelector("[data-id=send]")];
  if (dialog.isSending) return;
  if (sent.isRefused) return holder.querySelector(".foreseen").focus(); // It says why, and what to do.
  dialog.isSending = sent.wasSent = true;
  button.setAttribute("aria-busy", true);
  if (link.isDown) say(document.body.dataset.offline);
  const result = await send(sent.form, sent.answers, sent.terms, ({ said }) => say(said));
  dialog.isSending = false;
  button.removeAttribute("aria-busy");
  if (open?.form !== sent.form) return tell(result);
  if (result.ok) {
    dialog.close();
    return tell(result);
  }
  say(result.said);
  if (!result.isLost) refresh();
});

dialog.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  const { answer, other, reveal } = button?.dataset ?? {};
  if (answer) pick(button);
  else if (button?.dataset.open) change({ open: button.dataset.open });
  else if (other) {
    open.form = other;
    change({ open: "" });
  } else if (reveal) {
    const result = await sendOnce("reveal", "line", { line: `reveal ${reveal}` });
    say(result.ok ? "" : result.said);
  }
});

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function seek(typed) {
  const words = folded(typed).split(/\s+/);
  for (const button of holder.querySelectorAll("[data-words]")) {
    const text = folded(`${button.textContent} ${button.dataset.words}`);
    button.hidden = !words.every((word) => text.includes(word));
    button.classList.toggle("likely", typed !== "" && folded(button.textContent).startsWith(words[0]));
  }
  for (const section of holder.querySelectorAll("section")) {
    section.hidden = !section.querySelector("button:not([hidden])");
    section.classList.toggle("likely", Boolean(section.querySelector(".likely")));
  }
  holder.querySelector(".empty").hidden = Boolean(holder.querySelector("section:not([hidden])"));
}

dialog.addEventListener("input", ({ target }) => {
  if (target.id === "seek") seek(target.value);
  else change({ [target.name]: target.value }, target.matches("select") ? 0 : TYPING);
});
dialog.addEventListener("keydown", ({ target, key }) => {
  if (target.id !== "seek" || key !== "Enter") return;
  (holder.querySelector("button.likely") ?? holder.querySelector("[data-words]:not([hidden])"))?.click();
});
// Escape, or a phone's back button, is easily pressed by mistake, and a sheet takes long to fill in.
dialog.addEventListener("cancel", () => ["sheet", "npc"].includes(open?.form) && drafts.set(open.draft, open.answers));
dialog.addEventListener("close", () => {
  if (dialog.open || open?.isNew) return; // The event comes late, and another form may be on its way.
  open = null;
  keep(PLACE, null);
});

const kept = recall(PLACE);
if (kept?.form) open = { ...kept, isNew: true, isKept: true };
