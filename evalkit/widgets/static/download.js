// Asks Python for the report on screen, and hands it to the browser as a file.
import { _, button } from "./page.js";

export function downloadButton(bar, model, onRemove, say) {
  // The form may be shown twice, and only the view that was clicked should save the file.
  const ticket = Math.random().toString(36);
  button(bar, _("Download this report"), () => {
    say(_("Working…"));
    model.send({ action: "download", ticket });
  });

  function onReply(reply, buffers) {
    if (reply.ticket !== ticket) return;
    const address = URL.createObjectURL(new Blob([buffers[0]], { type: "text/html" }));
    Object.assign(document.createElement("a"), { href: address, download: reply.name }).click();
    say(reply.name);
    onRemove(() => URL.revokeObjectURL(address));
  }
  model.on("msg:custom", onReply);
  onRemove(() => model.off("msg:custom", onReply));
}
