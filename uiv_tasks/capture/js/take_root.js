// Hands an element from the page's world to ours. Both hear the same events, and the page's DOM is left as it was.
({ event }) => {
  addEventListener(event, (heard) => (globalThis.judgedRoot = heard.composedPath()[0]), { once: true, capture: true });
}
