// Chooses and orders a search's results. common/course/site/search_index.py writes the index.
import { Query, Words } from "./matching.js";

/** @typedef {{id: string, tag: string, text: string, italics: string[]}} Passage */
/**
 * @typedef {object} Section
 * @property {string} page
 * @property {string} title
 * @property {string} heading
 * @property {Passage[]} passages
 * @property {string} taught_in For a term of the glossary, which is its heading, a page.
 */

/** @typedef {{section: Section, passage: Passage, points: number}} Hit */

/** What a passage earns: for each grade of its match, for what it is, and for where it is. */
const POINTS = {
  quality: 20,
  declaration: 500,
  lesson: 400,
  definition: 300,
  italics: 14,
  heading: 8,
  subject: 3,
  opening: 2,
  chapter: 2,
  prose: 1,
  mostForRepeats: 5,
};

/** @type {Map<string, Words>} */
const knownWords = new Map();

/** @param {string} text */
export function wordsOf(text) {
  const words = knownWords.get(text) ?? new Words(text);
  knownWords.set(text, words);
  return words;
}

const isProse = (/** @type {Passage} */ { tag }) => tag !== "pre" && tag !== "tr";
const inChapter = (/** @type {Section} */ { page }) => page.startsWith("chapter-");

/**
 * The glossary's entry for a query: that very term, or else the only one that contains its
 * several words.
 * @param {Section[]} index @param {Query} query
 */
function definitionOf(index, query) {
  const terms = index.filter((s) => s.taught_in && wordsOf(s.heading).phrases(query.key).length);
  const same = terms.find(({ heading }) => wordsOf(heading).key === query.key);
  return same ?? (terms.length === 1 && query.words.length > 1 ? terms[0] : undefined);
}

/**
 * The passage that teaches a term, on the page that the glossary names. It is the first to put the
 * most of the term in italics or, failing that, the first prose to use the term.
 * @param {Section[]} index @param {Section} definition
 */
function lessonOf(index, { heading, taught_in }) {
  const term = new Query(heading);
  const passages = index.filter(({ page }) => page === taught_in).flatMap((s) => s.passages);
  const italicPart = (/** @type {Passage} */ { italics }) =>
    Math.max(0, ...italics.map(wordsOf).map(({ key }) => term.phrases(key).length && key.length));
  const longest = Math.max(...passages.map(italicPart));
  if (longest > 0) return passages.find((passage) => italicPart(passage) === longest);
  return passages.find((p) => isProse(p) && wordsOf(p.text).phrases(term.key).length);
}

/** The chapters explain code where they first speak of it. @param {Section[]} index @param {Query} query */
function firstMention(index, query) {
  const name = new Query(query.text.replace(/(\.[xyz]|\(\);?)$/, ""));
  const passages = index.filter(inChapter).flatMap((section) => section.passages);
  const first = passages.find((p) => p.tag !== "pre" && name.find(wordsOf(p.text)).quality === 3);
  const asWritten = first?.text.slice(...name.find(wordsOf(first.text)).spans[0]) ?? "";
  return query.isCode || new Query(asWritten).isCode ? first : undefined;
}

/** Whether a section of the API is about this very name. @param {Section} section @param {Query} query */
function declares({ page, title, heading, passages }, query) {
  if (!/^(class|struct|namespace)steps|_8\w+\.html$/.test(page)) return false;
  const name = (heading || title).match(/^(?:steps::)?([\w~]+)(?:$|[(<]| Class| Struct)/)?.[1];
  const wanted = query.lower.replace(/\(\)$/, "");
  const signature = wordsOf(passages[0].text.replace(/< \w+ >/g, ""));
  return wanted.split("::").at(-1) === name?.toLowerCase() && signature.spelt(wanted).length > 0;
}

/** Whether each word is somewhere in a section or its title. @param {Section} section @param {Query} query */
function hasAll({ title, passages }, query) {
  const texts = [title, ...passages.map(({ text }) => text)];
  const found = texts.map((text) => query.eachWordIn(wordsOf(text)));
  return query.words.every((_, i) => found.some((spans) => spans[i].length));
}

/**
 * A section's best passage, if the section matches at all.
 * @param {Section} section @param {Query} query @param {Passage} [lesson]
 * @returns {Hit | undefined}
 */
function hitIn(section, query, lesson) {
  const scored = section.passages.map((passage, i) => {
    const { quality, spans } = query.find(wordsOf(passage.text));
    let points = POINTS.quality * quality + (isProse(passage) ? POINTS.prose : 0);
    if (passage === lesson) points += POINTS.lesson;
    if (quality === 3) {
      if (passage.tag.startsWith("h")) points += POINTS.heading;
      if (passage.italics.some((text) => wordsOf(text).key === query.key)) points += POINTS.italics;
      if (spans[0][0] === 0) points += POINTS.subject;
      if (!section.heading && i === 1) points += POINTS.opening;
    }
    return { passage, quality, points };
  });
  const { passage, quality, points } = scored.reduce((a, b) => (b.points > a.points ? b : a));
  if (passage !== lesson && quality < 1 && !(quality && hasAll(section, query))) return undefined;
  const repeats = Math.min(
    scored.filter((s) => s.quality === quality).length,
    POINTS.mostForRepeats,
  );
  return { section, passage, points: points + repeats + (inChapter(section) ? POINTS.chapter : 0) };
}

/** The best first. @param {Section[]} index @param {Query} query */
export function rank(index, query) {
  const definition = query.isCode ? undefined : definitionOf(index, query);
  const lesson = definition ? lessonOf(index, definition) : firstMention(index, query);
  const hits = index.flatMap((section) => hitIn(section, query, lesson) ?? []);
  for (const hit of hits) {
    if (hit.section === definition) hit.points += POINTS.definition;
    if (declares(hit.section, query)) {
      hit.passage = hit.section.passages[0];
      hit.points += query.isCode ? POINTS.declaration : POINTS.italics;
    }
  }
  return hits.sort((a, b) => b.points - a.points);
}
