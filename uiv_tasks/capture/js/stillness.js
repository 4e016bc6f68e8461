// One look at whether the page has come to rest.

const LOADER_NAME = /(^|[\s_-])(spinner|skeleton|shimmer|loader|loading)($|[\s_-])/i;
const LOADER_TEXT = /^\s*(loading|please wait)\b.{0,30}$/is;
const PICTURES = new Set(["img", "svg", "canvas", "video", "iframe", "object", "embed", "input", "select", "textarea"]);
let lastSeen = null;

function canvasSample(canvas) {
  if (!canvas.width || !canvas.height) return "";
  const pen = new OffscreenCanvas(32, 32).getContext("2d", { willReadFrequently: true });
  pen.drawImage(canvas, 0, 0, 32, 32);
  try {
    return pen.getImageData(0, 0, 32, 32).data.join();
  } catch (error) {
    if (error.name !== "SecurityError") throw error;
    return "";
  }
}

/** What shows, as one line for each element: markup that is rewritten to the same effect is no change. */
function appearance(elements) {
  const drawn = elements.filter((element) => element.checkVisibility());
  const lines = drawn.map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const look = ["class", "style", "src", "d", "fill"].map((name) => element.getAttribute(name));
    return [x, y, width, height, ownText(element), ...look, element.localName === "canvas" && canvasSample(element)].join();
  });
  return { drawn, lines };
}

/** The element that changed, or null. One whose own content changed is the cause of those that only moved. */
function changeSince(before, now) {
  const changed = now.drawn.filter((_, index) => now.lines[index] !== before.lines[index]);
  if (!changed.length) return now.lines.length === before.lines.length ? null : document.documentElement;
  const content = (line) => line.split(",").slice(4).join();
  return now.drawn.find((_, i) => content(now.lines[i]) !== content(before.lines[i] ?? "")) ?? changed.at(-1);
}

function isLoader(element) {
  const named = LOADER_NAME.test(`${element.id} ${element.getAttribute("class")}`);
  const endless = element.matches('[aria-busy="true"], [role="progressbar"]:not([aria-valuenow]), progress:not([value])');
  return (named || endless || LOADER_TEXT.test(ownText(element))) && shows(element);
}

const isContent = (element) => PICTURES.has(element.localName) || Boolean(ownText(element).trim());

function paints(element) {
  if (!shows(element)) return false;
  if (isContent(element)) return true;
  const style = getComputedStyle(element);
  if (style.backgroundImage !== "none" || getComputedStyle(element, "::before").content !== "none") return true;
  const box = element.getBoundingClientRect();
  const backdrop = element.matches("html, body") || (box.width >= innerWidth && box.height >= innerHeight);
  return !backdrop && (style.backgroundColor !== "rgba(0, 0, 0, 0)" || style.borderStyle !== "none");
}

async function look({ ruled, longestTimer, progressed }) {
  // A timer that brings the page nearer to its design is no slide show.
  if (progressed) for (const kind of lastBlamed) changesBy.delete(kind);
  const isRuled = matcher(ruled);
  rest(allElements());
  if (!lastSeen) {
    // What timers did before the first look was not seen, so it does not show them to be harmless.
    harmless.clear();
    lastSeen = appearance(allElements(isRuled));
  }
  const scripted = document.scripts.length > 0;
  const framesBefore = framesAsked;
  await nextFrame();
  // Frameworks render in slices, between which nothing shows of the work that is left.
  const busy = scripted && (await nextIdle()).didTimeout;
  rest(allElements());
  const elements = allElements(isRuled);
  const now = appearance(elements);
  const moving = changeSince(lastSeen, now);
  lastSeen = now;
  if (moving) noteChange();
  blameTimers(moving);
  const loader = scripted && now.drawn.find(isLoader);
  return {
    scripted,
    parsed: document.readyState !== "loading",
    moving: moving && selectorOf(moving),
    timerDue: timerDue(longestTimer) || (framesAsked > framesBefore && frameLoopDue(longestTimer)),
    timers: timers.size > 0,
    busy: busy && framesAsked === framesBefore,
    slideShows: slideShows(2),
    adaptable: allElements().some((element) => isLazy(element) || hasGutter(element)),
    impatientFonts: impatientFaces().length > 0,
    fonts: elements.some((element) => element.localName === "html" && element.ownerDocument.fonts.status === "loading"),
    loader: loader ? selectorOf(loader) : null,
    blank: !allElements().some(paints),
    overlay: errorOverlay(),
    text: scripted ? shownText() : "",
  };
}

/** Those of `urls` that something on show is drawn from. */
function drawnFrom({ urls, ruled }) {
  const sources = allElements(matcher(ruled)).flatMap((element) => {
    // An image with no size set has none until it arrives; a tracking pixel says that it is tiny.
    const sized = element.localName === "img" && !element.hasAttribute("width") && element.checkVisibility();
    if (!sized && !shows(element)) return [];
    const styles = [null, "::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
    const own = [element.currentSrc, element.src, element.poster];
    return [...own, ...styles.flatMap((style) => [style.backgroundImage, style.maskImage, style.content])];
  });
  return urls.filter((url) => sources.some((source) => typeof source === "string" && source.includes(url)));
}
