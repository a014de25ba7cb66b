// Lists the text on the screen that is too small, out of its box, or on top of other text.
(leastShare) => {
  const faults = [];
  const lines = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    const text = node.data.trim();
    if (!text || parent.closest(".unseen")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (size < leastShare * Math.min(innerWidth, innerHeight)) faults.push(`${size}px: ${text}`);

    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let frame = parent; frame; frame = frame.parentElement) {
      if (frame.matches(".box, .cell, .ball, .panel, td, th, section")) {
        frames.push(frame.getBoundingClientRect());
      }
    }
    const range = new Range();
    range.selectNodeContents(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A font's own box is taller than its letters.
      const middle = (top + bottom) / 2;
      const ink = { left: left + 1, right: right - 1, top: middle - 0.4 * size, text };
      ink.bottom = middle + 0.4 * size;
      const holds = (box) =>
        box.left <= ink.left &&
        ink.right <= box.right &&
        box.top <= ink.top &&
        ink.bottom <= box.bottom;
      const touches = (box) =>
        box.left < ink.right &&
        ink.left < box.right &&
        box.top < ink.bottom &&
        ink.top < box.bottom;
      if (ink.left >= ink.right) continue;
      if (!frames.every(holds)) faults.push(`clipped: ${text}`);
      const under = lines.find((line) => line.node !== node && touches(line));
      if (under) faults.push(`${text} is on top of ${under.text}`);
      lines.push({ ...ink, node });
    }
  }
  if (!lines.length) faults.push("nothing is shown");
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
};
