// How far Storybook has come with its story. Its channel keeps the last event of each kind, so none is missed.

function storyState() {
  if (!document.querySelector("#storybook-root, #storybook-docs, .sb-errordisplay")) return null;
  const last = (event) => window.__STORYBOOK_ADDONS_CHANNEL__?.last(event)?.[0];
  const showing = (mode) => document.body.classList.contains(`sb-show-${mode}`);
  const words = (error) => (error ? String(error.message || "an error").replace(/\bfig[a-z]_[\w-]+/g, "[token]") : null);
  const render = window.__STORYBOOK_PREVIEW__?.currentRender;
  // A play function that changes an arg has the story rendered, and reported as finished, while it still runs.
  const playing = Boolean(render?.disableKeyListeners) || render?.phase === "playing";
  // The status of `storyFinished` is not used: a failed accessibility check also makes it an error.
  const rendered = ["storyFinished", "storyRendered", "docsRendered"].some(last);
  const args = last("storyPrepared")?.args;
  const isPlain = (value) => ["string", "number", "boolean"].includes(typeof value);
  const asked = (new URLSearchParams(location.search).get("args") ?? "").split(";").map((arg) => arg.split(":")[0]);
  return {
    playing,
    finished: rendered && !playing && render?.phase !== "afterEach",
    playError: words(last("playFunctionThrewException") ?? last("unhandledErrorsWhilePlaying")?.[0]),
    error: showing("errordisplay") ? words({ message: document.getElementById("error-message")?.textContent }) : null,
    noPreview: showing("nopreview"),
    overlay: errorOverlay(),
    args: args ? Object.fromEntries(asked.map((name) => [name, isPlain(args[name]) ? args[name] : null])) : null,
  };
}
