import { useArgs } from "storybook/preview-api";
import { Button } from "./Button.jsx";

// Neither a timer nor a request tells of this wait, so only the story's own end does.
const unseenWait = (ms) => new Promise((done) => AbortSignal.timeout(ms).addEventListener("abort", done));

export default {
  title: "Plays",
  args: { label: "Clicks: 0" },
  render: function Counter({ label }) {
    const [, update] = useArgs();
    return <Button label={label} onClick={() => update({ label: `Clicks: ${Number(label.at(-1)) + 1}` })} />;
  },
};

export const Quick = {
  play: ({ canvas, userEvent }) => userEvent.click(canvas.getByRole("button")),
};

export const Slow = {
  play: async ({ canvas, userEvent }) => {
    await userEvent.click(canvas.getByRole("button"));
    await unseenWait(2500);
    await userEvent.click(canvas.getByRole("button"));
  },
};

export const Endless = { play: () => new Promise(() => {}) };

export const Failing = { play: ({ canvas }) => canvas.getByText("Checkout") };

export const Reported = {
  afterEach: ({ reporting }) => reporting.addReport({ type: "a11y", status: "failed", result: {} }),
};

export const Throwing = {
  render: () => {
    throw new Error("The kettle is missing");
  },
};
