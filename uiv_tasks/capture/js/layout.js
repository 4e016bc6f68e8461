// Laying the page out as a design draws it: whole, in one piece, without growing the viewport.

const SLACK = 2;
let openedShell = null;
const hiddenHeight = (element) => element.scrollHeight - element.clientHeight;
const inPage = (element) => element.ownerDocument === document;

function scrollsInside(element) {
  if (element === document.scrollingElement || hiddenHeight(element) <= SLACK) return false;
  return /auto|scroll/.test(getComputedStyle(element).overflowY) && element.localName !== "textarea";
}

function setHeight(element, height) {
  const length = `${height}px`;
  force(element, { "box-sizing": "border-box", height: length, "min-height": length, "max-height": "none" });
}

/** Make each element taller. All are measured first, as one that grows stretches others. */
function grow(elements, extra) {
  const boxes = elements.map((element) => [element, element.getBoundingClientRect()]);
  for (const [element, box] of boxes) {
    const style = getComputedStyle(element);
    if (!box.height || style.display === "inline") continue;
    if (style.boxSizing !== "border-box") force(element, { width: `${box.width}px` });
    setHeight(element, box.height + extra);
  }
}

function reachesViewportBottom(element) {
  const box = element.getBoundingClientRect();
  return Math.abs(box.bottom - innerHeight) <= SLACK && box.height >= innerHeight / 2;
}

function mainScroller(frameHeight) {
  if (frameHeight <= pageHeight() + SLACK) return null;
  const area = (element) => element.clientWidth * element.clientHeight;
  const large = allElements().filter((e) => inPage(e) && area(e) >= (innerWidth * innerHeight) / 4 && scrollsInside(e));
  return large.sort((a, b) => area(b) - area(a))[0];
}

function scrollerCutting(selector) {
  const component = allElements().find(matcher([selector]));
  const cuts = (above) => component.getBoundingClientRect().bottom + above.scrollTop > above.getBoundingClientRect().bottom;
  return component && ancestorsOf(component).find((above) => scrollsInside(above) && cuts(above));
}

/** Where an app scrolls inside itself and the design shows more than fits, show the scroller's whole content. */
async function openShell({ frameHeight, selector, ruled }) {
  const scroller = selector ? scrollerCutting(selector) : mainScroller(frameHeight);
  if (!scroller || staysScrolled(scroller)) return null;
  if (hearsScroll(scroller) && !selector) await probeShell(scroller, frameHeight, matcher(ruled));
  openedShell = scroller;
  const extra = hiddenHeight(scroller);
  const chain = [scroller, ...ancestorsOf(scroller)];
  const beside = allElements((e) => e === scroller).filter((e) => inPage(e) && reachesViewportBottom(e));
  const height = pageHeight() + extra;
  grow([...new Set([...chain, ...beside])], extra);
  // A fixed shell adds nothing to the page's height.
  if (pageHeight() < height) setHeight(document.documentElement, height);
  return selectorOf(scroller);
}

function placeBars(frameHeight) {
  const below = pageHeight() - innerHeight;
  const stretch = Math.min(frameHeight, pageHeight()) - innerHeight;
  for (const element of allElements().filter(inPage)) {
    const style = getComputedStyle(element);
    const fixed = style.position === "fixed" && !element.offsetParent;
    if (!fixed && style.position !== "sticky") continue;
    const given = element.computedStyleMap();
    const [top, bottom] = ["top", "bottom"].map((side) => String(given.get(side)) !== "auto");
    const sidebar = element.offsetWidth < innerWidth / 2;
    if (top && reachesViewportBottom(element) && (fixed || sidebar)) {
      if (stretch > 0) grow([element], stretch);
    } else if (fixed && bottom && !top) {
      force(element, { bottom: `${parseFloat(style.bottom) - below}px` });
    } else if (!fixed && bottom && !ancestorsOf(element).some(scrollsInside)) {
      force(element, { bottom: "auto" });
    }
  }
}

/** The last changes to the page, after which it stands still. */
async function finishLayout(job) {
  if (!job.scrolled && scrollY > 0 && pageHearsScroll()) {
    patientUntil = clockTime() + THROTTLE_MS;
    await stopAt(0);
  }
  const slideShows = freeze(job.ruled);
  const overlay = errorOverlay();
  const hidden = job.hide.length ? hide({ selectors: job.hide }) : [];
  jumpTo(job.scrolled);
  if (!job.scrolled) keepAsSeenAgain();
  if (!job.scrolled && pageHeight() > innerHeight) placeBars(job.frameHeight);
  const elements = allElements();
  rest(elements);
  const hasOverlays = elements.some((element) => isFixed(element) && element.checkVisibility());
  const devTools = leaveOutDevTools();
  const leftOut = leaveOutRuled({ ...job, ruled: job.excluded });
  const images = elements.filter((element) => element.localName === "img" && element.complete);
  await Promise.allSettled(images.map((image) => image.decode()));
  return { slideShows, overlay, devTools, leftOut, hasOverlays, hidden };
}
