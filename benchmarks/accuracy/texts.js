// biome-ignore lint/correctness/noUnusedVariables: nearness.py calls it.
async function shownTexts() {
  await document.fonts.ready;
  const inOrder = XPathResult.ORDERED_NODE_SNAPSHOT_TYPE;
  const owners = document.evaluate("//body//*[text()[normalize-space()]]", document, null, inOrder);
  const texts = [];
  for (let index = 0; index < owners.snapshotLength; index++) {
    const owner = owners.snapshotItem(index);
    const lines = linesIn(owner);
    if (lines.length === 0) continue;
    const left = Math.min(...lines.map((line) => line.left));
    const top = Math.min(...lines.map((line) => line.top));
    texts.push({
      words: owner.textContent,
      size: Number.parseFloat(getComputedStyle(owner).fontSize),
      left,
      top,
      width: Math.max(...lines.map((line) => line.right)) - left,
      height: Math.max(...lines.map((line) => line.bottom)) - top,
      line_height: lines[0].height,
    });
  }
  return texts;
}

function linesIn(node) {
  if (!(node instanceof Text)) return Array.from(node.childNodes).flatMap(linesIn);
  if (!/\S/.test(node.data)) return [];
  const range = new Range();
  range.selectNode(node);
  return Array.from(range.getClientRects()).filter((line) => line.width > 0);
}
