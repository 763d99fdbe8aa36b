// What is sent keeps its key until the table has said that it is in, even if it is edited, cancelled and
// begun again, or the page is reloaded. So a lost answer never records anything twice.

import { newIntent, post } from "./connection.js";

const PLACE = `unanswered ${location.pathname}`;
let unanswered = {};
try {
  unanswered = JSON.parse(sessionStorage.getItem(PLACE)) ?? {};
} catch {
  // A browser may forbid storage. Then the keys last as long as the page.
}

function keep() {
  try {
    sessionStorage.setItem(PLACE, JSON.stringify(unanswered));
  } catch {
    // As above.
  }
}

// `what` names the button, or the command line.
export async function sendOnce(what, path, body) {
  const isFirst = !unanswered[what];
  if (isFirst) unanswered[what] = newIntent();
  keep();
  const result = await post(path, { ...body, ...unanswered[what] });
  if (result.ok) delete unanswered[what];
  keep();
  return isFirst ? result : { ...result, ...result.repeat };
}
