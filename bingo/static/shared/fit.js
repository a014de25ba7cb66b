// Sizing words to the boxes they are in.

const HALVINGS = 5;
// A word is hyphenated only if it would otherwise be under this many times the smallest size.
const COMFORTABLE = 1.15;
// Hyphens may make a word this many times the size at which it was broken.
const HYPHENATED = 1.22;
// Of texts that stand side by side, the largest is at most this many times the smallest.
const SPREAD = 1.5;
// Among them, a text shrinks to this share of the size at which it was broken, to stay whole.
const SQUEEZED = 0.8;
// A word with nowhere to break shrinks to this share of the smallest size, to stay on its line.
const SHRUNK = 0.72;

/** @param {HTMLElement} text */
const fitsAcross = (text) => text.scrollWidth <= text.clientWidth;

/** @param {HTMLElement} text */
const fits = (text) => fitsAcross(text) && text.scrollHeight <= text.parentElement.clientHeight;

/** @param {HTMLElement} text */
const fitsBrokenOnce = (text) =>
  fits(text) &&
  [...text.querySelectorAll(".breakable")].every(
    (word) => word.clientHeight < 2.5 * parseFloat(getComputedStyle(word).lineHeight),
  );

// All the texts are resized and then all measured, so the page is laid out once for each step.
/** @param {HTMLElement[]} texts @param {(index: number) => number} sizeAt */
function resize(texts, sizeAt, test = fits) {
  texts.forEach((text, index) => (text.style.fontSize = `${sizeAt(index)}px`));
  return texts.map(test);
}

// Gives each text the largest size that fits, and returns those that fit at none.
/**
 * @param {HTMLElement[]} texts
 * @param {string} breaks
 * @param {number} smallest
 * @param {number} largest
 */
function search(texts, breaks, smallest, largest, test = fits) {
  texts.forEach((text) => (text.dataset.breaks = breaks));
  const sizes = texts.map(() => smallest);
  for (let halving = 1; halving <= HALVINGS && largest > smallest; halving++) {
    const step = (largest - smallest) / 2 ** halving;
    resize(texts, (index) => sizes[index] + step, test).forEach((isFit, index) => {
      if (isFit) sizes[index] += step;
    });
  }
  const areFit = resize(texts, (index) => sizes[index], test);
  return texts.filter((_, index) => !areFit[index]);
}

// Each of `texts` is a `.fitted` element, alone in a parent whose size does not depend on it.
// A word stays unbroken down to the size `whole`.
/** @param {HTMLElement[]} texts @param {number} smallest @param {number} largest */
export function fitTexts(texts, smallest, largest, whole = smallest * COMFORTABLE) {
  const long = search(texts, "spaces", whole, largest);
  const most = Math.min(largest, whole * HYPHENATED);
  const inPieces = search(long, "hyphens", smallest, most, fitsBrokenOnce);
  const longer = search(inPieces, "hyphens", smallest, most);
  const longest = search(longer, "tight", smallest, smallest * COMFORTABLE);
  const wide = longest.filter((text) => !fitsAcross(text));
  const widest = search(wide, "shrunk", smallest * SHRUNK, smallest, fitsAcross);
  search(widest, "anywhere", smallest, smallest);
  for (const text of longest.filter((text) => !fits(text))) {
    const lines = text.parentElement.clientHeight / parseFloat(getComputedStyle(text).lineHeight);
    text.style.setProperty("--lines", `${Math.floor(lines) || 1}`);
    text.classList.toggle("overlong", widest.includes(text));
    text.dataset.breaks = "cut";
  }
}

/** @param {HTMLElement} text */
const sizeOf = (text) => parseFloat(text.style.fontSize);

// Those that fit whole at none of these sizes stay as they were.
/** @param {HTMLElement[]} texts @param {number} smallest @param {number} largest */
function unbreak(texts, smallest, largest) {
  const before = new Map(texts.map((text) => [text, [text.dataset.breaks, text.style.fontSize]]));
  for (const text of search(texts, "spaces", smallest, largest)) {
    [text.dataset.breaks, text.style.fontSize] = before.get(text);
  }
}

// As `fitTexts`, for neighbours, whose sizes must not jump.
/** @param {HTMLElement[]} texts @param {number} smallest @param {number} largest */
export function fitEvenly(texts, smallest, largest) {
  const whole = Math.max(smallest * COMFORTABLE, largest / SPREAD);
  fitTexts(texts, smallest, largest, whole);
  const least = Math.max(smallest, Math.min(whole * SQUEEZED, ...texts.map(sizeOf)));
  const broken = texts.filter((text) => text.dataset.breaks !== "spaces");
  unbreak(broken, least, whole);
  const most = Math.max(smallest, Math.min(...texts.map(sizeOf))) * SPREAD;
  for (const text of texts) text.style.fontSize = `${Math.min(sizeOf(text), most)}px`;
}
