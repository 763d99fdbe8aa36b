// Buttons and their forms.

import { get, post } from "./connection.js";
import { sendOnce } from "./intents.js";

const SETTLING = 350; // The second half of a double tap must not land on whatever took the button's place.
const dialog = document.getElementById("asking");
const answer = document.getElementById("answer");
let isBusy = false;
let fading;

export function tell({ ok, said, notices = [] }) {
  const lines = [said, ...notices].map((text) => Object.assign(document.createElement("p"), { textContent: text }));
  answer.replaceChildren(...lines);
  answer.className = ok ? "" : "refused";
  clearTimeout(fading);
  if (ok && !notices.length) fading = setTimeout(() => answer.replaceChildren(), 3000);
}

async function alone(work) {
  if (isBusy) return;
  isBusy = document.body.classList.toggle("busy", true);
  await Promise.allSettled([work(), new Promise((resume) => setTimeout(resume, SETTLING))]);
  isBusy = document.body.classList.toggle("busy", false);
}

async function send(offer, answers) {
  const result = await sendOnce(offer, "tap", { offer, answers });
  if (result.ok) {
    if (document.body.dataset.tab !== "live") location.hash = "live";
    document.getElementById("live").scrollTop = 0; // It runs from the bottom up.
  }
  return result;
}

async function ask(offer) {
  const result = await get("form", { offer });
  if (!result.ok) return tell(result);
  answer.replaceChildren();
  dialog.innerHTML = result.said;
  showWhatApplies();
  dialog.showModal();
}

function showWhatApplies() {
  const form = dialog.querySelector("form");
  for (const field of form.querySelectorAll("[data-when]")) {
    const [name, ...values] = field.dataset.when.split(" ");
    const value = form.elements[name].value;
    field.hidden = !value || (values.length > 0 && !values.includes(value));
    for (const control of field.querySelectorAll("input, select")) control.disabled = field.hidden;
  }
}

function answersIn(form) {
  const { thrown, die1, die2, die3, die4, ...answers } = Object.fromEntries(new FormData(form));
  if (thrown) answers[form.querySelector("[data-dice]").dataset.dice] = die1 + die2 + die3 + die4;
  return answers;
}

async function revoke({ revoke: seat, confirm: question }) {
  if (!confirm(question)) return;
  const result = await post("revoke", { seat }, []);
  if (result.moved) location.replace(result.moved + location.search + location.hash);
  tell(result);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (target.closest("#answer.refused") && !String(getSelection())) answer.replaceChildren();
  if (!button) return;
  const { offer } = button.dataset;
  if ("cancel" in button.dataset) dialog.close();
  else if (button.dataset.revoke) alone(() => revoke(button.dataset));
  else if (button.hasAttribute("aria-haspopup")) alone(() => ask(offer));
  else if (offer) alone(async () => tell(await send(offer, {})));
});

dialog.addEventListener("change", showWhatApplies);
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  alone(async () => {
    const result = await send(form.dataset.for, answersIn(form));
    form.querySelector("[role=alert]").textContent = result.ok ? "" : result.said;
    if (result.ok) dialog.close();
    if (!dialog.open) tell(result);
  });
});
