// What is kept of a learner's work, and how two copies of it are joined. All languages share it.

const FILE_FORMAT = "evalkit progress";
const FILE_VERSION = 1;

const isText = (value) => typeof value === "string";
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const listOf = (isItem) => (value) => Array.isArray(value) && value.every(isItem);
const withTexts = (...keys) => (value) => isObject(value) && keys.every((key) => isText(value[key]));

/** The items of these lists, each once. */
const union = (...lists) => [...new Map(lists.flat().map((item) => [JSON.stringify(item), item])).values()];

/** By the first word of a value's name: its shape, and what to keep when there are two of it. */
const KINDS = new Map(Object.entries({
  exercise: { fits: isText, join: (mine) => mine }, // The code in the box. `addProgress` sets the other aside.
  aside: { fits: listOf(isText), join: union }, // Code that was in the box before, the latest last.
  verdict: { fits: withTexts("code", "feedback", "printed", "language"), join: (mine) => mine },
  solved: { fits: (value) => value === true, join: () => true },
  quiz: { fits: listOf(isText), join: union },
  game: { fits: listOf((call) => typeof call === "boolean"), join: (mine, theirs) => (theirs.length > mine.length ? theirs : mine) },
  place: { fits: withTexts("page", "section", "time"), join: (mine, theirs) => (theirs.time > mine.time ? theirs : mine) },
  review: { fits: listOf(isObject), join: union }, // The review's own record.
}));

const kindOf = (name) => KINDS.get(name.split(" ")[0]);
const isValid = (name, value) => kindOf(name)?.fits(value) ?? false;

function setAside(exercise, code) {
  const others = (saved.get(`aside ${exercise}`) ?? []).filter((other) => other !== code);
  saved.set(`aside ${exercise}`, [...others, code]);
}

/** Add values to those that are kept. Nothing is lost, and adding them twice changes nothing. */
function addProgress(values) {
  for (const [name, theirs] of Object.entries(values)) {
    const mine = saved.get(name);
    saved.set(name, mine === null ? theirs : kindOf(name).join(mine, theirs));
    if (name.startsWith("exercise ") && mine !== null && mine !== theirs) setAside(name.slice("exercise ".length), theirs);
  }
  saved.announce();
}

function progressFile() {
  return JSON.stringify({ format: FILE_FORMAT, version: FILE_VERSION, values: saved.all() }, null, 1);
}

/** The values in a progress file. If it cannot be trusted whole, the error says why. */
function valuesInFile(text) {
  const file = attempt(() => JSON.parse(text), null);
  const isOurs = file ? file.format === FILE_FORMAT : text.includes(`"${FILE_FORMAT}"`);
  if (!isOurs) throw new Error(_("This is not a progress file of this course. Choose the file that “Save my progress” made."));
  if (file?.version > FILE_VERSION) throw new Error(_("This file comes from a newer copy of the site. Load it there."));
  const isWhole = file?.version === FILE_VERSION && isObject(file.values) && Object.entries(file.values).every(([name, value]) => isValid(name, value));
  if (!isWhole || !(file.values.review ?? []).every(reviewRecord.isEntry)) throw new Error(_("This progress file is damaged. Save it again from the browser that has your work."));
  return file.values;
}
