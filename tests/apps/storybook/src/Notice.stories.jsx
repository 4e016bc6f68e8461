const figma = (node) => `https://www.figma.com/design/AbC123fileKey/Kit?node-id=${node}`;

export default {
  title: "../Kit/Notice: #1",
  id: "notice",
  render: ({ text }) => (
    <div style={{ padding: 12, background: "#fef3c7", color: "#111111", font: "14px/20px Inter" }}>{text}</div>
  ),
};

export const Saved = { args: { text: "Your order is saved" }, parameters: { design: figma("20-1") } };

export const Sent = {
  args: { text: "Your order is on its way" },
  parameters: {
    design: [
      { name: "Wide", type: "figma", url: figma("21-1") },
      { name: "../Narrow: 'x'", type: "figma", url: figma("22-1") },
      { name: "Sketch", type: "image", url: "sketch.png" },
    ],
  },
};

export const Unlinked = { args: { text: "No design yet" } };
