// Where the review gets its questions and keeps its record: in Python, or else in the page.
import { merged, storeEntries, storedEntries } from "./review_record.js";

function entryOn(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

export function kernelSupply(model, onRemove) {
  const waiting = new Map();
  const hear = (reply) => waiting.get(reply.id)?.(reply);
  model.on("msg:custom", hear);
  onRemove(() => model.off("msg:custom", hear));
  const ask = (request) => new Promise((resolve) => {
    const id = Math.random().toString(); // Every view of the widget hears every reply.
    waiting.set(id, resolve);
    model.send({ id, ...request });
  });
  let linked = []; // The chapters that lie beside this notebook.
  return {
    async record(entries) {
      const { kept, lines } = await ask({ entries });
      return { kept, entries: merged(lines.map(entryOn)) };
    },
    async questions(wanted) {
      const reply = await ask({ questions: wanted });
      if (reply.error) throw new Error(reply.error);
      linked = reply.linked;
      return reply.questions;
    },
    link(file, place) {
      if (!linked.includes(file)) return null;
      const link = { href: `${file}.ipynb#cell-id=${place}`, target: "_blank" };
      const open = location.pathname.match(/\/(?:lab|doc)\/(?:workspaces\/[^/]+\/)?tree\/(.*\/)?[^/]*\.ipynb$/);
      if (!open) return link;
      // JupyterLab follows the links of text cells itself. This asks it to do the same for ours.
      const target = { path: `${decodeURIComponent(open[1] ?? "")}${file}.ipynb`, id: `#cell-id=${place}` };
      return { ...link, "data-commandlinker-command": "rendermime:handle-local-link", "data-commandlinker-args": JSON.stringify(target) };
    },
  };
}

/** A script, unlike `fetch`, also loads into a page that was opened from a file. */
async function stockOf(skill) {
  if (!globalThis.evalkitQuestions?.[skill]) {
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: `questions/${skill}.js`, onload, onerror }));
    });
  }
  return globalThis.evalkitQuestions[skill];
}

export const pageSupply = {
  record: async (entries) => ({ kept: storeEntries(entries), entries: storedEntries() }),
  questions: (wanted) => Promise.all(wanted.map(async ([skill, seed]) => {
    const stock = await stockOf(skill);
    return stock[seed % stock.length];
  })),
  link: (file, place) => ({ href: `${file}.html#${place}`, target: "_blank" }), // The round stays open in this tab.
};
