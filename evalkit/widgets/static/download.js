// Asks Python for the report on screen, and hands it to the browser as a file.
import { _, button, html, widget } from "./page.js";

const render = widget("download", (root, model, onRemove) => {
  // The form may be shown twice, and only the view that was clicked should save the file.
  const ticket = Math.random().toString(36);
  const bar = html(root, "div", { class: "ek-buttons" });
  button(bar, _("Download this report"), () => {
    status.textContent = _("Working…");
    model.send({ ticket });
  });
  const status = html(bar, "span", { class: "ek-note", role: "status" });

  function onReply(reply, [bytes]) {
    if (reply.ticket !== ticket) return;
    const address = URL.createObjectURL(new Blob([bytes], { type: "text/html" }));
    Object.assign(document.createElement("a"), { href: address, download: reply.name }).click();
    status.textContent = reply.name;
    onRemove(() => URL.revokeObjectURL(address));
  }
  model.on("msg:custom", onReply);
  onRemove(() => model.off("msg:custom", onReply));
});

export default { render };
