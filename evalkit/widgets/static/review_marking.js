// Read a typed number, and compare it with the values that came with the question.

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)$/;
const GROUPED = /^[+-]?[1-9]\d{0,2}([,. '’])\d{3}(\1\d{3})*$/;
const DUST = 1e-9;

/** What a number may mean. "1,200" is 1200 in London and 1.2 in Paris. */
function plainReadings(text) {
  const found = [];
  if (GROUPED.test(text)) found.push(Number(text.replace(/[^\d+-]/g, "")));
  if (DECIMAL.test(text)) found.push(Number(text.replace(",", ".")));
  return found;
}

/** The values that a text may mean: 0.25, 0,25, 25% and 1/4 are the same. None if it is no number. */
export function readings(typed) {
  // A Chinese keyboard types wide digits and its own full stop.
  const text = typed.normalize("NFKC").replace("。", ".").replace("−", "-").trim();
  if (text.endsWith("%")) return plainReadings(text.slice(0, -1).trim()).map((value) => value / 100);
  const [above, below, ...more] = text.split(/[/⁄÷]/).map((part) => plainReadings(part.trim()));
  if (!below) return above;
  // In a fraction, 1,000 is a thousand.
  return more.length ? [] : [above[0] / below[0]].filter(Number.isFinite);
}

/** { right, why } for an answer that can be marked, and { retype } with the reason for one that cannot. */
export function mark({ kind, answer, tolerance, slips }, given) {
  const values = kind === "choice" ? [] : readings(given);
  const fits = (wanted) => wanted === given || values.some((value) => Math.abs(value - wanted) <= tolerance + DUST);
  if (fits(answer)) return { right: true };
  const slip = slips.find(([wrong]) => fits(wrong));
  if (slip) return { right: false, why: slip[1] };
  if (!values.length) return { retype: "no number" };
  if (kind === "share") {
    if (values.every((value) => value > 1)) return { retype: "above one" };
    // 0.7 and 0.66 for two thirds show no mistake in the idea.
    const shortened = [Math.round(answer * 10) / 10, Math.floor(answer * 100) / 100];
    if (shortened.some((short) => values.some((value) => Math.abs(value - short) < DUST))) return { retype: "too short" };
  }
  return { right: false };
}
