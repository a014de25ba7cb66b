// Sizing words to the boxes they are in.

const HALVINGS = 5;
// A word is hyphenated only if it would otherwise be under this many times the smallest size.
const COMFORTABLE = 1.15;
// Hyphens may make a word this many times the size at which it was broken.
const HYPHENATED = 1.22;
// Of texts that stand side by side, the largest is at most this many times the smallest.
const SPREAD = 1.5;

/** @param {HTMLElement} text */
const fits = (text) =>
  text.scrollWidth <= text.clientWidth && text.scrollHeight <= text.parentElement.clientHeight;

// All the texts are resized and then all measured, so the page is laid out once for each step.
/** @param {HTMLElement[]} texts @param {(index: number) => number} sizeOf */
function resize(texts, sizeOf) {
  texts.forEach((text, index) => (text.style.fontSize = `${sizeOf(index)}px`));
  return texts.map(fits);
}

// Gives each text the largest size that fits, and returns those that fit at none.
/**
 * @param {HTMLElement[]} texts
 * @param {string} breaks
 * @param {number} smallest
 * @param {number} largest
 */
function search(texts, breaks, smallest, largest) {
  texts.forEach((text) => (text.dataset.breaks = breaks));
  const sizes = texts.map(() => smallest);
  for (let halving = 1; halving <= HALVINGS && largest > smallest; halving++) {
    const step = (largest - smallest) / 2 ** halving;
    resize(texts, (index) => sizes[index] + step).forEach((isFit, index) => {
      if (isFit) sizes[index] += step;
    });
  }
  const areFit = resize(texts, (index) => sizes[index]);
  return texts.filter((_, index) => !areFit[index]);
}

// Each of `texts` is a `.fitted` element, alone in a parent whose size does not depend on it.
// A word stays unbroken down to the size `whole`.
/** @param {HTMLElement[]} texts @param {number} smallest @param {number} largest */
export function fitTexts(texts, smallest, largest, whole = smallest * COMFORTABLE) {
  const long = search(texts, "spaces", whole, largest);
  const longer = search(long, "hyphens", smallest, Math.min(largest, whole * HYPHENATED));
  const longest = search(longer, "tight", smallest, smallest * COMFORTABLE);
  for (const text of search(longest, "anywhere", smallest, smallest)) {
    const lines = text.parentElement.clientHeight / parseFloat(getComputedStyle(text).lineHeight);
    text.style.setProperty("--lines", `${Math.floor(lines) || 1}`);
    text.dataset.breaks = "cut";
  }
}

// The same for neighbours, whose sizes must not jump.
/** @param {HTMLElement[]} texts @param {number} smallest @param {number} largest */
export function fitEvenly(texts, smallest, largest) {
  fitTexts(texts, smallest, largest, Math.max(smallest * COMFORTABLE, largest / SPREAD));
  const sizes = texts.map((text) => parseFloat(text.style.fontSize));
  const most = Math.min(...sizes) * SPREAD;
  texts.forEach((text, index) => (text.style.fontSize = `${Math.min(sizes[index], most)}px`));
}
