// Fills one origin's storage before its scripts run, and leaves alone what the page has since written.
({ origin, area, values }) => {
  if (`${location.protocol}//${location.host}` !== origin) return;
  for (const [key, value] of Object.entries(values)) {
    if (window[area].getItem(key) === null) window[area].setItem(key, value);
  }
}
