// For each text layer: its id, and the box round its glyphs' advances as x, y, width and height.
(layers) =>
  layers.map((layer) => {
    const range = document.createRange();
    range.selectNodeContents(layer);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [layer.id, [x, y, width, height]];
  });
