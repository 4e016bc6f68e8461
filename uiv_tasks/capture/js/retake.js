// Bringing a part of the page into the viewport, to take its picture again.

let heldInPlace = [];

/** The boxes of the frames of other origins that reach below the viewport, where Chromium does not paint them. */
function foreignFrames({ ruled }) {
  const isForeign = (frame) =>
    !frame.contentDocument || [...frame.contentDocument.querySelectorAll(FRAMES)].some(isForeign);
  const frames = allElements(matcher(ruled)).filter((e) => inPage(e) && e.matches(FRAMES) && shows(e) && isForeign(e));
  const boxes = frames.map((frame) => frame.getBoundingClientRect()).filter((box) => box.bottom > innerHeight);
  return boxes.map(({ x, y, width, height }) => [x, y, width, height]);
}

/** Scroll to `top`, with fixed and sticky elements left where they are on the page. Returns whether `height` fits. */
async function showPart({ top, height, holds = true }) {
  for (const animation of heldInPlace) animation.cancel();
  jumpTo(0);
  const pinned = allElements().filter((element) => holds && inPage(element) && isPinned(element));
  const places = pinned.map(pageTop);
  jumpTo(top);
  heldInPlace = pinned.flatMap((element, index) => {
    const drift = pageTop(element) - places[index];
    return drift ? element.animate({ translate: `0 ${-drift}px` }, { fill: "forwards", composite: "add" }) : [];
  });
  await nextFrame();
  await nextFrame();
  return top + height <= Math.ceil(scrollY) + innerHeight;
}
