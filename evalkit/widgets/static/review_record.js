// The learner's record, and the schedule that follows from it.
//
// The record is a list of entries that only grows, so two records merge by taking both.
// An answer is { format, time, skill, right }, and a tick is { format, time, lesson, done }.

const RECORD_FORMAT = 1;
const RECORD_KEY = "evalkit review";
const GAPS = [1, 2, 5, 12, 30, 60]; // Days until a skill is due, by its good days since the last mistake.
const KNOWN = 2; // So many good days make a skill known.
const [MINUTE, DAY] = [60_000, 86_400_000];

const storage = () => globalThis.ekStorage ?? localStorage; // The site has one store for all its pages.

/** The time on the learner's clock, with its zone: 2026-03-01T09:30:00.000+08:00. */
function localTime() {
  const now = new Date();
  const ahead = -now.getTimezoneOffset();
  const zone = new Date(Math.abs(ahead) * MINUTE).toISOString().slice(11, 16);
  return new Date(now.getTime() + ahead * MINUTE).toISOString().replace("Z", (ahead < 0 ? "-" : "+") + zone);
}

const dayOf = (time) => Date.parse(time.slice(0, 10)) / DAY;

export const entry = (facts) => ({ format: RECORD_FORMAT, time: localTime(), ...facts });

/** An entry from a later release passes too. It is kept for that release, and not read. */
export function isEntry(value) {
  if (!Number.isInteger(value?.format)) return false;
  if (value.format !== RECORD_FORMAT) return value.format > RECORD_FORMAT;
  const isDated = typeof value.time === "string" && /^\d{4}-\d\d-\d\dT/.test(value.time) && !Number.isNaN(Date.parse(value.time));
  const isAnswer = typeof value.skill === "string" && typeof value.right === "boolean";
  const isTick = Number.isInteger(value.lesson) && typeof value.done === "boolean";
  return isDated && (isAnswer || isTick);
}

/** Every entry of these lists, once. */
export function merged(...lists) {
  const keyed = lists.flat().filter(isEntry).map((each) => [JSON.stringify(Object.entries(each).sort()), each]);
  return [...new Map(keyed).values()];
}

/** The record in this browser. */
export function storedEntries() {
  try {
    return merged(JSON.parse(storage().getItem(RECORD_KEY)));
  } catch {
    return [];
  }
}

/** Add to the record in this browser, which another tab may have changed. False if the browser refuses. */
export function storeEntries(entries) {
  try {
    if (entries.length) storage().setItem(RECORD_KEY, JSON.stringify(merged(storedEntries(), entries)));
    return true;
  } catch {
    return false;
  }
}

function history(entries, isWanted) {
  const wanted = entries.filter((each) => each.format === RECORD_FORMAT && isWanted(each));
  return wanted.sort((one, other) => Date.parse(one.time) - Date.parse(other.time));
}

/** A skill's state, the days until it is due, and whether its last answer was wrong. */
export function standing(entries, skill) {
  const answers = history(entries, (each) => each.skill === skill);
  if (!answers.length) return { state: "new", wait: 0, missed: false };
  let [goodDays, lastDay] = [0, -Infinity];
  const gap = () => GAPS[Math.min(goodDays, GAPS.length - 1)];
  for (const { time, right } of answers) {
    const day = dayOf(time);
    // A known skill earns a longer gap only by lasting through the present one.
    const counts = day - lastDay >= (goodDays < KNOWN ? 1 : gap());
    if (!right) [goodDays, lastDay] = [0, day];
    else if (counts) [goodDays, lastDay] = [goodDays + 1, day];
  }
  const wait = lastDay + gap() - dayOf(localTime());
  const state = wait <= 0 ? "due" : goodDays < KNOWN ? "shaky" : "known";
  return { state, wait, missed: !answers.at(-1).right };
}

/** A lesson is done once it is ticked or one of its questions is answered, until it is unticked. */
export function lessonDone(entries, { number, skills }) {
  const latest = history(entries, (each) => each.lesson === number || skills.some(({ name }) => name === each.skill)).at(-1);
  return latest !== undefined && latest.done !== false;
}

function shuffled(items) {
  const keyed = items.map((item) => [Math.random(), item]);
  return keyed.sort(([one], [other]) => one - other).map(([, item]) => item);
}

/** The skills for a round, mixed: those due, then those just missed, then new ones, then those due soonest. */
export function pickSkills(entries, names, most, timesEach) {
  const standings = new Map(names.map((name) => [name, standing(entries, name)]));
  const rank = ({ state, missed }) => [state === "due", missed, state === "new", true].indexOf(true);
  const byNeed = shuffled(names).sort((a, b) => {
    const [one, other] = [standings.get(a), standings.get(b)];
    return rank(one) - rank(other) || one.wait - other.wait;
  });
  const order = shuffled(byNeed.slice(0, most));
  const picked = [];
  for (let pass = 0; pass < timesEach; pass++) {
    const wanted = byNeed.slice(0, most - picked.length);
    picked.push(...order.filter((name) => wanted.includes(name)));
  }
  return picked;
}
