// Changes to Sphinx's search. The build puts WORD_COUNTS, by page, and FORMULA above this.

// Chinese has no spaces, so the index holds whole clauses, and a word may be any part of one.
const UNSPACED = /\p{Script=Han}+/gu;
const isUnspaced = (term) => term.search(UNSPACED) === 0;
const holding = (index, part) => Object.keys(index).filter((clause) => clause.includes(part));

// A phrase that no page has is cut into the longest pieces that some page has.
// A dictionary's cuts would not do, as it lacks the course's terms.
const CLAUSES = Object.values(WORD_COUNTS).flatMap(Object.keys).join(" ");
function pieces(phrase) {
  let end = 1;
  while (end < phrase.length && CLAUSES.includes(phrase.slice(0, end + 1))) end++;
  return phrase && `${phrase.slice(0, end)} ${pieces(phrase.slice(end))}`;
}
const splitAtSpaces = splitQuery;
const QUESTION_WORDS = /[为是]?什么是?|怎[么样]|如何/;
const wordsOf = (phrase) => (CLAUSES.includes(phrase) ? [phrase] : phrase.split(QUESTION_WORDS).map(pieces));
splitQuery = (query) => splitAtSpaces(query.replace(UNSPACED, (phrase) => ` ${wordsOf(phrase).join(" ")} `));

const { performTermsSearch } = Search;
Search.performTermsSearch = (wanted, excluded) => {
  const parts = [...wanted].filter(isUnspaced);
  for (const index of [Search._index.terms, Search._index.titleterms]) {
    for (const part of parts) index[part] = holding(index, part).flatMap((clause) => index[clause]);
  }
  // Sphinx takes a word of one or two characters to be optional.
  const pagesWith = (term) => performTermsSearch(new Set([term]), excluded).map(([page]) => page);
  const needed = parts.length ? [...wanted].map(pagesWith) : [];
  return performTermsSearch(wanted, excluded).filter(([page]) => needed.every((pages) => pages.includes(page)));
};

// A page that keeps using the words is about them, and goes before one that only mentions them.
Scorer.score = ([page, , , , score]) => {
  const query = new URLSearchParams(location.search).get("q").toLowerCase();
  const counts = Object.entries(WORD_COUNTS[page] ?? {});
  const times = (term, word) => (isUnspaced(term) ? word.split(term).length - 1 : word.startsWith(term));
  const uses = (term) => counts.reduce((sum, [word, n]) => sum + n * times(term, word), 0);
  const terms = splitQuery(query).filter((term) => term.length > 2 || isUnspaced(term));
  return score + 4 * Math.log1p(Math.min(...(terms.length ? terms : [query]).map(uses)));
};

// An excerpt is plain text, so it keeps only the formulas that are plain text too.
const { htmlToText } = Search;
Search.htmlToText = (html, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const formula of page.querySelectorAll(".math")) {
    const latex = formula.textContent.trim().slice(2, -2);
    formula.textContent = /[\\{^_]/.test(latex) ? FORMULA : latex;
  }
  page.querySelectorAll(".lrlib-run, .lrlib-still").forEach((link) => link.remove());
  return htmlToText(page.documentElement.outerHTML, anchor);
};
