// Hands each measured element to origins.js in the page's world. Both hear the same events, and the DOM stays as it is.
({ event }) => {
  measured.nodes.forEach((node, index) => {
    node?.dispatchEvent(new CustomEvent(event, { detail: index, composed: true }));
  });
}
