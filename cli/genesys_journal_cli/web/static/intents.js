// What is sent keeps its key until the table has said that it is in, even if it is edited, cancelled and
// begun again, or the page is reloaded. So a lost answer never records anything twice.

import { newIntent, post } from "./connection.js";
import { keep, recall } from "./memory.js";

const PLACE = `unanswered ${location.pathname}`;
const unanswered = recall(PLACE) || {};

// `what` names the form, or the command line.
export async function sendOnce(what, path, body, pauses) {
  const isFirst = !unanswered[what];
  if (isFirst) unanswered[what] = newIntent();
  keep(PLACE, unanswered);
  const result = await post(path, { ...body, ...unanswered[what] }, pauses);
  if (result.ok) delete unanswered[what];
  keep(PLACE, unanswered);
  return isFirst ? result : { ...result, ...result.repeat };
}
