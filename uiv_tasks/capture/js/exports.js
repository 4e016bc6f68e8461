// What Python may call.
Object.defineProperty(window, Symbol.for("uiv"), {
  configurable: true,
  value: { look, drawnFrom, sweep, openShell, finishLayout, survey, setDirection, keepHover, heldElement },
});
