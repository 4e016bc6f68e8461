"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const rows = all(".row");
const viewer = document.querySelector(".viewer");
const back = document.querySelector(".back");

/** Give `name` to a row and its marks, and to nothing else. */
function flag(name, number) {
  for (const element of all("[data-row]")) element.classList.toggle(name, element.dataset.row === number);
}

/** Scroll one box alone: `scrollIntoView` would move the list as well. */
function reveal(pin, box) {
  const mark = pin.getBoundingClientRect();
  const view = box.getBoundingClientRect();
  // Beside the rows, the pictures may reach below the window.
  const bottom = view.top < innerHeight ? Math.min(view.bottom, innerHeight) : view.bottom;
  if (mark.top < view.top + 40 || mark.bottom > bottom - 40) box.scrollTop += mark.top - view.top - view.height / 3;
  if (mark.left < view.left || mark.right > view.right) box.scrollLeft += mark.left - view.left - view.width / 3;
}

/** The page's mark comes last, so it wins where both cannot be seen at once. */
function showMark(number) {
  for (const pin of all(`.stage .pin[data-row="${number}"]`).filter((one) => one.offsetParent)) {
    reveal(pin, pin.closest("figure"));
    reveal(pin, pin.closest(".scroller"));
  }
}

/** Go from a row to its place in the pictures, and offer the way back. */
function locate(row) {
  viewer.querySelector("#marks").checked = true;
  select(row);
  back.textContent = `Back to row ${row.dataset.row}: ${row.querySelector("h3").textContent}`;
  back.value = row.id;
  back.hidden = false;
  viewer.scrollIntoView({ block: "nearest" });
  showMark(row.dataset.row);
  back.focus({ preventScroll: true });
}

function goBack() {
  goTo(document.getElementById(back.value));
}

function magnify(row) {
  const loupe = document.querySelector(".loupe");
  if (!loupe) return;
  const title = document.createElement("h3");
  title.textContent = `${row.dataset.row}. ${row.querySelector("h3").textContent}`;
  loupe.replaceChildren(title, row.querySelector(".sides").cloneNode(true));
}

function select(row) {
  if (back && back.value !== row.id) back.hidden = true;
  magnify(row);
  flag("selected", row.dataset.row);
  showMark(row.dataset.row);
}

function goTo(row) {
  if (row.hidden) document.querySelector("[name=category]").click();
  if (back) back.hidden = true;
  row.closest("details")?.setAttribute("open", "");
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
  select(row);
}

function step(by) {
  const shown = rows.filter((row) => !row.hidden);
  const at = shown.findIndex((row) => row.classList.contains("selected"));
  const next = shown[at < 0 ? 0 : at + by];
  if (next) goTo(next);
}

function filter(category) {
  const hidden = new Set(rows.filter((row) => category && row.dataset.category !== category).map((r) => r.dataset.row));
  for (const element of all("[data-row]")) element.toggleAttribute("hidden", hidden.has(element.dataset.row));
  for (const folded of all(".cleared details")) folded.open = Boolean(category);
  flag("selected", null);
}

/** For the reader's shell. Double quotes serve in all of them, unless the shell would expand something. */
function quoted(words) {
  if (navigator.platform.startsWith("Win")) {
    // Written for PowerShell, such that it also runs in cmd.exe. No form of a quote inside the words works in both.
    const plain = words.replace(/["\u201c-\u201e]/g, "'").replace(/\\$/, "\\ ");
    return `"${plain.replace(/[$`]/g, "`$&")}"`;
  }
  return /["$`\\!]/.test(words) ? `'${words.replaceAll("'", "'\\''")}'` : `"${words}"`;
}

async function copy(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    // There is no clipboard over plain HTTP, or in a sandboxed frame.
    getSelection().selectAllChildren(code);
    button.textContent = "Selected";
  }
  button.addEventListener("blur", () => (button.textContent = "Copy"), { once: true });
}

function wireRow(row) {
  row.addEventListener("focusin", () => select(row));
  row.addEventListener("keydown", (event) => {
    if (!viewer || event.key !== "Enter" || event.target !== row) return;
    event.preventDefault(); // Or the same press would go on to the button that leads back.
    locate(row);
  });
  const code = row.querySelector(".command code");
  const start = code.textContent.replace(/"[^"]*"$/, "");
  row.querySelector(".words").addEventListener("input", ({ target }) => {
    code.textContent = start + quoted(target.value || "words");
  });
}

function wireViewer() {
  const mix = viewer.querySelector("#mix");
  const stage = viewer.querySelector(".stage");
  const apply = () => viewer.style.setProperty("--mix", `${mix.value}%`);
  const drag = (event) => {
    if (!event.buttons || event.target.closest(".pin") || !viewer.querySelector("[value=swipe]").checked) return;
    const box = stage.getBoundingClientRect();
    mix.value = (100 * (event.clientX - box.left)) / box.width;
    apply();
  };
  back.addEventListener("click", goBack);
  mix.addEventListener("input", apply);
  stage.addEventListener("pointerdown", drag);
  stage.addEventListener("pointermove", drag);
  apply();
}

const SHORTCUTS = {
  j: () => step(1),
  k: () => step(-1),
  Escape: () => (back && !back.hidden ? goBack() : flag("selected", null)),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches(".words")) return;
  SHORTCUTS[event.key]?.();
});
document.addEventListener("pointerover", ({ target }) => flag("hovered", target.closest("[data-row]")?.dataset.row));
document.addEventListener("change", ({ target }) => target.name === "category" && filter(target.value));
document.addEventListener("click", (event) => {
  if (event.target.matches(".copy")) copy(event.target);
  const link = event.target.closest(".pin, .jump");
  const row = event.target.closest(".row");
  if (link) event.preventDefault();
  if (row && viewer && event.target.closest(".pin, .crop, .locate")) locate(row);
  else if (link) goTo(document.querySelector(link.hash));
});

rows.forEach(wireRow);
if (viewer) wireViewer();
const linked = rows.find((row) => `#${row.id}` === location.hash);
if (linked) goTo(linked);
else if (rows.length) magnify(rows[0]);
