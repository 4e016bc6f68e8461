// Gathers the selected frames into one file, which ui.html saves. docs/formats.md describes the file.
// Figma runs this as it is written, so it keeps to the syntax of ES2017.

/**
 * @typedef {{type: string, visible?: boolean, imageRef?: string}} RestPaint
 * @typedef {{id: string, type: string, visible?: boolean, fills?: RestPaint[], children?: RestLayer[]}} RestLayer
 * @typedef {{room: number, notes: string[]}} Budget The characters left for assets, and what was left out.
 */

const MOST_CHARACTERS = 190e6; // uiv reads files of up to 200 MB
const MOST_PIXELS = 32e6;
const MOST_SVGS = 2000;
const SCALES = [2, 1, 0.5];
const VECTORS = ["VECTOR", "BOOLEAN_OPERATION", "STAR", "REGULAR_POLYGON", "POLYGON", "TEXT_PATH", "LINE"];

/**
 * A section stands for the frames in it.
 * @param {readonly SceneNode[]} nodes
 * @returns {SceneNode[]}
 */
function framesOf(nodes) {
  const frames = [];
  for (const node of nodes.filter((node) => node.visible)) {
    if (node.type === "SECTION") frames.push(...framesOf(node.children.filter((child) => "children" in child)));
    else frames.push(node);
  }
  return frames;
}

/** @param {SceneNode} frame */
async function render(frame) {
  const value = SCALES.find((scale) => frame.width * frame.height * scale ** 2 <= MOST_PIXELS);
  if (!value) throw new Error(`"${frame.name}" is too large. Select a smaller frame inside it.`);
  const constraint = /** @type {const} */ ({ type: "SCALE", value });
  const png = await frame.exportAsync({ format: "PNG", constraint, useAbsoluteBounds: true, colorProfile: "SRGB" });
  return figma.base64Encode(png);
}

/** @param {RestLayer} layer */
function shownChildren(layer) {
  return (layer.children || []).filter((child) => child.visible !== false);
}

/** @param {RestLayer} layer */
function imageRefs(layer) {
  const fills = (layer.fills || []).filter((fill) => fill.type === "IMAGE" && fill.visible !== false);
  return fills.map((fill) => fill.imageRef || "").filter(Boolean);
}

/**
 * Returns the image fills, and each layer that uiv may take for one icon: a vector, or a group of nothing but art.
 * The icons are listed by how deep they lie in such a group, so that a limit costs only the parts of drawings.
 * @param {RestLayer} layer
 * @returns {{refs: string[], icons: string[][], isArt: boolean}}
 */
function assetsIn(layer) {
  const refs = imageRefs(layer);
  if (VECTORS.includes(layer.type)) return { refs, icons: [[layer.id]], isArt: !refs.length };
  let isArt = layer.type !== "TEXT" && !refs.length;
  /** @type {string[][]} */
  const icons = [];
  for (const inside of shownChildren(layer).map(assetsIn)) {
    isArt = isArt && inside.isArt;
    for (const ref of inside.refs) refs.push(ref);
    inside.icons.forEach((ids, depth) => {
      icons[depth] = (icons[depth] || []).concat(ids);
    });
  }
  return { refs, icons: isArt && icons.length ? [[layer.id], ...icons] : icons, isArt };
}

/**
 * Returns what `read` gives for each key. One that fails or does not fit is left out, and a note counts those.
 * @param {string[]} keys
 * @param {string} what
 * @param {Budget} budget
 * @param {(key: string) => Promise<string>} read
 */
async function gather(keys, what, budget, read) {
  /** @type {Record<string, string>} */
  const found = {};
  let [failed, unfit] = [0, 0];
  for (const key of new Set(keys)) {
    const text = await read(key).catch(() => "");
    const size = JSON.stringify([key, text]).length;
    if (!text) failed++;
    else if (size > budget.room) unfit++;
    else {
      found[key] = text;
      budget.room -= size;
    }
  }
  if (failed) budget.notes.push(`Figma could not export ${failed} of the ${what}.`);
  if (unfit) budget.notes.push(`The file had no room for ${unfit} of the ${what}. Save fewer frames at once.`);
  return found;
}

/** @param {string} id */
async function svgOf(id) {
  const node = await figma.getNodeByIdAsync(id);
  if (!node || !("width" in node)) return "";
  // A straight line's own box has no area.
  const useAbsoluteBounds = Math.min(node.width, node.height) >= 1;
  return node.exportAsync({ format: "SVG_STRING", useAbsoluteBounds, colorProfile: "SRGB" });
}

/** @param {string} ref */
async function imageOf(ref) {
  const image = figma.getImageByHash(ref);
  return image ? figma.base64Encode(await image.getBytesAsync()) : "";
}

/**
 * Returns the name and code syntax of each variable that the layers bind. A deleted one has neither.
 * @param {object} layers
 */
async function variablesIn(layers) {
  const ids = new Set();
  JSON.stringify(layers, (_, value) => {
    if (Object(value).type === "VARIABLE_ALIAS") ids.add(value.id);
    return value;
  });
  /** @type {Record<string, Pick<Variable, "name" | "codeSyntax">>} */
  const variables = {};
  for (const id of ids) {
    const variable = await figma.variables.getVariableByIdAsync(id).catch(() => null);
    if (variable) variables[id] = { name: variable.name, codeSyntax: variable.codeSyntax };
  }
  return variables;
}

/** @param {SceneNode[]} frames */
async function fileOf(frames) {
  /** @type {Record<string, {document: RestLayer}>} */
  const nodes = {};
  /** @type {Record<string, string>} */
  const renders = {};
  for (const frame of frames) {
    figma.ui.postMessage({ type: "progress", text: `Reading "${frame.name}"…` });
    nodes[frame.id] = /** @type {{document: RestLayer}} */ (await frame.exportAsync({ format: "JSON_REST_V1" }));
    renders[frame.id] = await render(frame);
  }
  const { name, documentColorProfile: colorProfile } = figma.root;
  const file = {
    kind: "uiv-export",
    format: 1,
    name,
    colorProfile,
    variables: await variablesIn(nodes),
    nodes,
    renders,
  };
  /** @type {Budget} */
  const budget = { room: MOST_CHARACTERS - JSON.stringify(file).length, notes: [] };
  if (budget.room < 0) throw new Error("These frames are too large for one file. Select fewer.");

  figma.ui.postMessage({ type: "progress", text: "Reading icons and pictures…" });
  // As a text, the holder of all the frames is no drawing itself.
  const assets = assetsIn({ id: "", type: "TEXT", children: frames.map((frame) => nodes[frame.id].document) });
  const icons = assets.icons.reduce((all, ids) => all.concat(ids), []);
  if (icons.length > MOST_SVGS) {
    budget.notes.push(
      `Only ${MOST_SVGS} of ${icons.length} vector layers were saved as SVG. Save fewer frames at once.`,
    );
  }
  const svgs = await gather(icons.slice(0, MOST_SVGS), "vector layers", budget, svgOf);
  const images = await gather(assets.refs, "pictures", budget, imageOf);
  return Object.assign(file, { svgs, images, notes: budget.notes });
}

async function save() {
  try {
    const frames = framesOf(figma.currentPage.selection);
    if (!frames.length) throw new Error("Select one or more visible frames.");
    const file = await fileOf(frames);
    const words = (frames.length > 1 ? file.name : frames[0].name).toLowerCase().split(/[\s!-/:-@[-`{-~]+/);
    const name = `${Array.from(words.filter(Boolean).join("-")).slice(0, 50).join("") || "design"}.uiv.json`;
    figma.ui.postMessage({ type: "file", name, text: JSON.stringify(file), notes: file.notes });
  } catch (error) {
    figma.ui.postMessage({ type: "error", text: `Nothing was saved. ${Object(error).message || error}` });
  }
}

function showSelection() {
  const frames = framesOf(figma.currentPage.selection).map(({ id, name }) => ({ id, name }));
  figma.ui.postMessage({ type: "selection", frames });
}

figma.showUI(__html__, { width: 320, height: 260, themeColors: true });
figma.on("selectionchange", showSelection);
figma.ui.onmessage = (message) => (message.type === "save" ? save() : showSelection());
