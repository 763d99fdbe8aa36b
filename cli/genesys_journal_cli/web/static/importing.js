// Files and folders that the Mesa drops on her page, or chooses.

import { reading, show, tell } from "./answers.js";
import { upload } from "./connection.js";

// Of a folder, only the notes or a world's chat. Its pictures and maps may come to gigabytes.
const WANTED = /\.(md|markdown|csv|xlsx|ods)$|(^|\/)(messages|users)\/[^/]+$|\/(world\.json|messages\.db|chat\.db|users\.db)$/i;
let chosen = [];

async function send(query = {}) {
  const body = new FormData();
  for (const [path, file] of chosen) body.append("file", file, path);
  const result = await upload("import", query, body);
  if (result.ok && !result.isDone) return show(result);
  reading.close();
  tell(result);
}

// A folder with nothing that is wanted is sent with one empty file, so that the answer can say so.
function preview(files) {
  const wanted = files.filter(([path]) => !path.includes("/") || WANTED.test(path));
  chosen = wanted.length ? wanted : files.slice(0, 1).map(([path]) => [path, new Blob()]);
  if (chosen.length) send();
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))]];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const each of batch) files.push(...(await filesIn(each)));
  }
  return files;
}

function choose(what) {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: what === "folder" });
  input.addEventListener("change", () => preview([...input.files].map((it) => [it.webkitRelativePath || it.name, it])));
  input.click();
}

function onDrag(type, work) {
  addEventListener(type, (event) => {
    if (document.documentElement.dataset.seat !== "mesa" || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (work) work(event.dataTransfer);
  });
}

onDrag("dragenter"); // Or a file let go just as it comes over another element is refused.
onDrag("dragover");
onDrag("dragleave");
onDrag("drop", async ({ items, files }) => {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  preview(entries.length ? (await Promise.all(entries.map(filesIn))).flat() : [...files].map((it) => [it.name, it]));
});

const inPublic = () => (document.querySelector("#in-public:checked") ? { public: "yes" } : {});
document.addEventListener("change", ({ target }) => target.id === "in-public" && send(inPublic()));
document.addEventListener("click", ({ target }) => {
  if (target.dataset.choose) choose(target.dataset.choose);
  if (target.id !== "import") return;
  target.disabled = true;
  send({ record: "yes", ...inPublic() });
});
