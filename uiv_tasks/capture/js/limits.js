// Noticing a page past the limits of size as it grows. Laying it out first would take minutes, or crash the browser.

/** What lies in these is not measured, and so not counted. */
const MEASURED_WHOLE = "svg, math, canvas, video, audio, object, select, textarea";
const TOO_DEEP = `${"* > ".repeat(SETTINGS.maxDepth + 1)}*`;
let exceeded = "";

/** "elements" or "depth" if what is displayed is past that limit, else "". */
function countDisplayed() {
  const stack = [[document.documentElement, 0]];
  for (let count = 1; stack.length; count++) {
    const [element, depth] = stack.pop();
    if (count > SETTINGS.maxElements) return "elements";
    if (depth > SETTINGS.maxDepth) return "depth";
    if (element.matches(MEASURED_WHOLE) || getComputedStyle(element).display === "none" || isFolded(element)) continue;
    for (const parent of [element, element.shadowRoot]) {
      for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) stack.push([child, depth + 1]);
    }
  }
  return "";
}

const isFolded = (element) =>
  element.matches("details:not([open])") || getComputedStyle(element).contentVisibility === "hidden";

/** Takes a page that is past a limit off display, so that it stays responsive. `size` is its count of all elements. */
function holdToLimits(size) {
  if (exceeded || (size <= SETTINGS.maxElements && !document.querySelector(TOO_DEEP))) return;
  exceeded = countDisplayed();
  if (exceeded) force(document.documentElement, { display: "none" });
}

/** The limit that the page is past, or "". This also counts shadow trees, whose growth no observer reports. */
function pastLimit() {
  if (!exceeded && !awaitsSheet()) holdToLimits(allElements().length);
  return exceeded;
}

/** A style sheet that is on its way may hide most of the page. */
const awaitsSheet = () =>
  document.readyState !== "complete" && [...document.querySelectorAll("link[rel=stylesheet]")].some((link) => !link.sheet);

if (window === top) {
  const onGrowth = () => exceeded || awaitsSheet() || holdToLimits(document.getElementsByTagName("*").length);
  new MutationObserver(onGrowth).observe(document, { childList: true, subtree: true });
  document.addEventListener("load", ({ target }) => target.localName === "link" && onGrowth(), true);
}
