// Checks a file's size, then sends it in pieces, each once Python has confirmed the one before.
import { _, button, html } from "./page.js";

const PATIENCE_MS = 15000;

export function uploadButton(bar, model, onRemove) {
  const { limit, piece } = model.get("_data");
  const input = html(bar, "input", { type: "file", hidden: "" });
  button(bar, _("Upload a file"), () => input.click());
  html(bar, "span", { class: "ek-note" }, _("CSV, TSV or Excel, up to {limit} MB", { limit: limit / 1e6 }));
  const progress = html(bar, "progress", { hidden: "", "aria-label": _("Upload a file") });
  const status = html(bar, "span", { class: "ek-verdict", role: "status" });
  let current, timer;

  function show(text, share) {
    clearTimeout(timer);
    status.textContent = text;
    progress.hidden = share === undefined;
    progress.value = share ?? 0;
  }

  // The refusal shows here at once, even while the kernel is too busy to give the reason.
  function fail(problem) {
    show(_("{name} was not uploaded.", { name: current.file.name }));
    current = undefined;
    model.send({ action: "no_upload", problem });
  }

  async function sendFrom(offset) {
    const { file, ticket } = current;
    const { name, size } = file;
    show(_("Sending {name}…", { name }), offset / (size || 1));
    const bytes = await file.slice(offset, offset + piece).arrayBuffer().catch(() => null);
    if (ticket !== current?.ticket) return;
    // A file that has shrunk since it was chosen gives an empty piece.
    if (!bytes || (size && !bytes.byteLength)) return fail(_("The browser could not read {name}. Choose it again.", { name }));
    model.send({ action: "piece", ticket, name, size, offset }, undefined, [bytes]);
    timer = setTimeout(() => (status.textContent = _("Waiting for the kernel. If it has stopped, run this cell again.")), PATIENCE_MS);
  }

  function onReply({ ticket, received }) {
    if (!current || ticket !== current.ticket) return;
    if (received < current.file.size) sendFrom(received);
    else show("");
  }

  input.addEventListener("change", () => {
    const [file] = input.files;
    if (!file) return;
    input.value = ""; // so that the same file, once corrected, can be chosen again
    current = { file, ticket: Math.random().toString(36) };
    if (file.size <= limit) return sendFrom(0);
    const facts = { name: file.name, size: Math.ceil(file.size / 1e6), limit: limit / 1e6 };
    fail(_("{name} holds {size} MB, and the limit for an upload is {limit} MB. Give its path instead.", facts));
  });
  model.on("msg:custom", onReply);
  onRemove(() => model.off("msg:custom", onReply));
  onRemove(() => clearTimeout(timer));
}
