import { Button } from "./Button.jsx";

export default {
  title: "Kit/Button",
  component: Button,
  args: { label: "Add to cart" },
  argTypes: {
    kind: { type: "string", control: "radio", options: ["primary", "secondary"] },
    size: { type: "string", control: "radio", options: ["sm", "md", "lg"] },
  },
  decorators: [
    (Story) => (
      <div style={{ padding: 24 }}>
        <Story />
      </div>
    ),
  ],
  parameters: {
    design: {
      type: "figspec",
      url: "https://www.figma.com/design/AbC123fileKey/Kit?node-id=10-1&t=share-code",
      accessToken: "made-up-token-in-a-story",
    },
  },
};

export const Disabled = { args: { disabled: true } };

export const Default = {};
