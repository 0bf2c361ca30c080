// Finds a query in a text. Case, endings, hyphens and British or American spelling do not matter.

/** @typedef {[start: number, end: number]} Span */
/** @typedef {{root: string, start: number, end: number}} Word */

/** @type {[RegExp, string][]} In order. A root need not be a word, only the same for all forms. */
const TO_ROOT = [
  [/%/, "percent"],
  [/['’]s$/, ""],
  [/(?<=matr|ind|vert)(ices|ex)$/, "ix"],
  [/(?<=..)ies$/, "y"],
  [/(?<=.[^su]|[cg]pu)s$/, ""],
  [/(?<=..[iy])z(?=e|ing|ation)/, "s"],
  [/(?<=...)our/, "or"],
  [/(?<=..[bt])re$/, "er"],
  [/^grey/, "gray"],
  [/(?<=...)ied$/, "y"],
  [/(?<=..is)ation$/, ""],
  [/(?<=[aeiouy].*[^e])(ing|ed)$|(?<=...)e$/, ""],
  [/(?<=.[a-z])([a-z])\1$/, "$1"],
];

const QUESTION = /^(?:what(?: is| are|['’]s)(?: an?| the)?|how (?:do I|to)) (.+?)\??$/i;

/** @type {Map<string, string>} */
const knownRoots = new Map();

/** @param {string} word */
function rootOf(word) {
  let root = knownRoots.get(word);
  if (root === undefined) {
    root = TO_ROOT.reduce((form, [from, to]) => form.replace(from, to), word.toLowerCase());
    knownRoots.set(word, root);
  }
  return root;
}

export class Words {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.lower = text.toLowerCase().replace(/\s/g, " ");
    /** @type {Word[]} */
    this.words = Array.from(text.matchAll(/[\p{L}\d]+(?:['’]s\b)?|%/gu), (found) => ({
      root: rootOf(found[0]),
      start: found.index,
      end: found.index + found[0].length,
    }));
    /** The same for "warm-up", "Warm ups" and "warmup". */
    this.key = this.words.map(({ root }) => root).join("");
  }

  /** Where these very characters are, if only as part of a word. @param {string} lower */
  spelt(lower) {
    /** @type {Span[]} */
    const spans = [];
    let at = lower ? this.lower.indexOf(lower) : -1;
    for (; at >= 0; at = this.lower.indexOf(lower, at + lower.length)) {
      spans.push([at, at + lower.length]);
    }
    return spans;
  }

  /** Where whole words in a row have this key. @param {string} key */
  phrases(key) {
    /** @type {Span[]} */
    const spans = [];
    if (!key || !this.key.includes(key)) return spans;
    this.words.forEach(({ start }, first) => {
      let joined = "";
      for (let i = first; i < this.words.length && key.startsWith(joined); i++) {
        joined += this.words[i].root;
        if (joined === key) spans.push([start, this.words[i].end]);
      }
    });
    return spans;
  }
}

export class Query extends Words {
  /** @param {string} text */
  constructor(text) {
    const words = text.trim().replace(/\s+/g, " ");
    super(words.match(QUESTION)?.[1] ?? words.replace(/^["“`](.+)["”`]$/, "$1"));
    /** As "--counts", "<<<" and "cudaMalloc" are, whose every character matters. */
    this.isCode = /^-|[^\p{L}\d\s'’?,%-]|[a-z][A-Z]/u.test(this.text);
  }

  /** Where each of its words is. The last may be unfinished. @param {Words} text */
  eachWordIn(text) {
    return this.words.map(({ root, start, end }, i) => {
      const whole = text.phrases(root);
      const mayBePart = whole.length === 0 && i === this.words.length - 1 && end - start > 2;
      return mayBePart ? text.spelt(this.lower.slice(start, end)) : whole;
    });
  }

  /**
   * The best kind of match. Its quality is 3 if it is just what was asked for, 2 if it is near,
   * and otherwise the share of the words that are there.
   * @param {Words} text
   * @returns {{quality: number, spans: Span[]}}
   */
  find(text) {
    const spelt = text.spelt(this.lower);
    const phrases = text.phrases(this.key);
    const isWhole = (/** @type {Span} */ span) =>
      span.every((at) => !/^\w\w$/.test(text.text.substring(at - 1, at + 1)));
    const best = this.isCode ? spelt.filter(isWhole) : phrases;
    if (best.length) return { quality: 3, spans: best };
    if (spelt.length + phrases.length) return { quality: 2, spans: spelt.length ? spelt : phrases };
    const found = this.eachWordIn(text).filter((spans) => spans.length);
    const spans = found.flat().sort(([a], [b]) => a - b);
    return { quality: found.length / (this.words.length || 1), spans };
  }
}
