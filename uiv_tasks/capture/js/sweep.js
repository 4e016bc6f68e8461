// Scrolling through the page once, for what loads or appears only when it comes into view.

let watchesScrolling = false;
let keepRevealed = false;

window.IntersectionObserver = new Proxy(IntersectionObserver, {
  construct(Observer, [callback, ...rest], subclass) {
    watchesScrolling = true;
    // A design shows every section revealed, so nothing is told that it has left the view again.
    const tell = function (entries, observer) {
      const kept = keepRevealed ? entries.filter((entry) => entry.isIntersecting) : entries;
      if (kept.length) callback.call(this, kept, observer);
    };
    return Reflect.construct(Observer, [tell, ...rest], subclass);
  },
});

EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
  apply(listen, target, given) {
    watchesScrolling ||= given[0] === "scroll";
    return Reflect.apply(listen, target, given);
  },
});

const jumpTo = (top) => scrollTo({ top, left: 0, behavior: "instant" });

/** Go down to `reach` or the page's present end, whichever is further, so that an endless feed stops.
 * Returns how far it went, or 0 where there was nothing to reveal. */
async function sweep({ reach, limit }) {
  const skipped = allElements().filter((element) => getComputedStyle(element).contentVisibility === "auto");
  for (const element of skipped) force(element, { "content-visibility": "visible", contain: "content" });
  const end = Math.min(Math.max(reach, pageHeight()), limit);
  const watched = watchesScrolling || window.onscroll || document.onscroll;
  if (!watched || pageHeight() <= innerHeight) return skipped.length ? end : 0;
  keepRevealed = true;
  for (let top = 0; top + innerHeight < Math.min(end, pageHeight()); ) {
    top += innerHeight * 0.75;
    jumpTo(top);
    // Observers hear of a scroll only after the frame that shows it.
    await nextFrame();
    await nextFrame();
  }
  const reached = Math.min(end, scrollY + innerHeight);
  jumpTo(0);
  return reached;
}
