// From a file's bytes to its text. What is too large, or is not text, is refused at once.

const { limits } = fromPage("own-scores");

class UnknownEncoding extends Error {}

function checkSize(bytes) {
  if (bytes <= limits.megabytes * 1e6) return;
  throw new Error(_("This table is larger than {megabytes} MB. Keep only the columns of labels and scores, or use the full report.", limits));
}

function checkLines(text) {
  const filledLine = /[^\s,;].*/g;
  for (let lines = 1; filledLine.test(text); lines++) {
    if (lines > limits.lines) throw new Error(_("This table has more than {lines} lines. Use a random sample of its rows, or the full report.", { lines: limits.lines.toLocaleString("en") }));
  }
}

/** A file's first bytes say what it is, whatever its name. */
function checkKind(start) {
  if (/^(PK\x03\x04|\xd0\xcf\x11\xe0)/.test(start)) throw new Error(_("This is a workbook or a zip archive, and not a CSV file. Open it, copy the cells of the table, and paste them here. Or save the sheet as CSV."));
  if (start.startsWith("%PDF")) throw new Error(_("This is a PDF, and not a CSV file. Export the table as CSV from the program that made it."));
}

function checkText(text) {
  checkSize(text.length);
  if (text.includes("\0")) throw new Error(_("This file is not plain text. It may be compressed, or in a format such as Parquet. Save the table as CSV, and choose that file."));
  if (/^\s*(\{\s*"|\[\s*[{[]|<(\?xml|!doctype|html|table))/i.test(text)) throw new Error(_("This looks like JSON, XML or HTML, and not like a table. Save the table as CSV, or paste its cells here."));
  checkLines(text);
  return text;
}

/** With no `encoding`, only Unicode is read. Other encodings cannot be told apart for sure. */
async function textOf(file, encoding) {
  checkSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  checkKind(start);
  const unicode = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[start.slice(0, 2)] ?? "utf-8";
  const text = checkText(new TextDecoder(encoding || unicode).decode(bytes));
  if (!text.includes("\ufffd")) return text; // That sign stands for bytes that spell no letter.
  throw new UnknownEncoding(_("This file is not in UTF-8, so its letters could be misread. Choose its encoding above. Or save the file as “CSV UTF-8”, or paste its cells here."));
}
