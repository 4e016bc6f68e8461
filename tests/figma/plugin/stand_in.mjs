// Runs the plugin against a stand-in for Figma, presses Save, and prints the messages that it sent to its UI.
// Standard input: {code, name, colorProfile, frames: [{reply, png}], variables, images, failing}.

import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

const given = JSON.parse(readFileSync(0, "utf8"));
const [nodes, messages] = [new Map(), []];

function sceneNode(layer, frame) {
  const { width, height } = layer.absoluteBoundingBox ?? { width: 0, height: 0 };
  const node = { id: layer.id, name: layer.name, type: layer.type, visible: layer.visible !== false, width, height };
  if (layer.children) node.children = layer.children.map((child) => sceneNode(child, frame));
  node.exportAsync = async (settings) => {
    if (given.failing.includes(layer.id)) throw new Error("Failed to export node.");
    if (settings.format === "JSON_REST_V1") return { ...frame.reply, document: layer };
    if (settings.format === "SVG_STRING") return `<svg viewBox="0 0 ${width} ${height}" id="${layer.id}"/>`;
    if (!settings.useAbsoluteBounds || settings.colorProfile !== "SRGB" || settings.constraint.value !== 2) {
      throw new Error("The stand-in has no such render.");
    }
    return Buffer.from(frame.png, "base64");
  };
  nodes.set(layer.id, node);
  return node;
}

const figma = {
  root: { name: given.name, documentColorProfile: given.colorProfile },
  currentPage: { selection: given.frames.map((frame) => sceneNode(frame.reply.document, frame)) },
  variables: { getVariableByIdAsync: async (id) => given.variables[id] ?? null },
  getNodeByIdAsync: async (id) => nodes.get(id) ?? null,
  getImageByHash: (ref) =>
    ref in given.images ? { getBytesAsync: async () => Buffer.from(given.images[ref], "base64") } : null,
  base64Encode: (bytes) => Buffer.from(bytes).toString("base64"),
  showUI() {},
  on() {},
  ui: { postMessage: (message) => messages.push(message) },
};

runInNewContext(readFileSync(given.code, "utf8"), { figma, __html__: "" });
await figma.ui.onmessage({ type: "ready" });
await figma.ui.onmessage({ type: "save" });
process.stdout.write(JSON.stringify(messages));
