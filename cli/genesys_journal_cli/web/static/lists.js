// Puts the server's markup in place without disturbing what the reader has opened, focused or is typing.

export const byId = (id) => document.getElementById(id);

// `change` has the items' markup by id and, if that has changed, their order.
export function update(list, { order, items }, whenFocusIsLost) {
  const shown = new Map([...list.children].map((item) => [item.dataset.id, item]));
  const hadFocus = list.contains(document.activeElement);
  for (const [id, markup] of Object.entries(items)) {
    const item = shown.get(id) || document.createElement("div");
    if (!shown.has(id) && list.isDrawn) item.className = "fresh";
    item.dataset.id = id;
    shown.set(id, item);
    if (item.markup !== markup) keepingPlace(item, () => (item.innerHTML = item.markup = markup));
  }
  list.isDrawn = true;
  if (order) arrange(list, order.map((id) => shown.get(id)));
  if (hadFocus && !list.contains(document.activeElement)) whenFocusIsLost();
}

// A form is sent whole. Only what differs is replaced, and never the field that has the focus.
export function patch(list, fresh) {
  const shown = new Map([...list.children].map((item) => [item.dataset.id, item]));
  const items = [...fresh.children].map((item) => {
    const old = shown.get(item.dataset.id);
    if (!old) return item;
    if ("list" in item.dataset) patch(old, item);
    else if ("stale" in item.dataset) old.dataset.stale = "";
    else if (old.contains(document.activeElement) && document.activeElement.matches("input")) old.className = item.className;
    else if (!old.isEqualNode(item)) keepingPlace(old, () => become(old, item));
    return old;
  });
  arrange(list, items);
}

export function keepingPlace(item, redraw) {
  const focused = item.contains(document.activeElement) && document.activeElement;
  const opened = [...item.querySelectorAll("details")].map((details) => details.open);
  redraw();
  const details = item.querySelectorAll("details");
  if (details.length === opened.length) details.forEach((one, at) => (one.open = opened[at]));
  if (!focused || focused === item) return;
  const same = [...item.querySelectorAll(focused.tagName)].find((other) => identity(other) === identity(focused));
  if (same) same.focus({ preventScroll: true });
}

const identity = (control) => JSON.stringify([control.id, control.matches("button") && control.value, { ...control.dataset }]);

function become(old, fresh) {
  for (const { name } of [...old.attributes]) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  old.innerHTML = fresh.innerHTML;
}

function arrange(list, items) {
  for (const item of [...list.children]) if (!items.includes(item)) item.remove();
  let next = list.firstElementChild;
  for (const item of items) {
    if (item === next) next = next.nextElementSibling;
    else list.insertBefore(item, next);
  }
}
