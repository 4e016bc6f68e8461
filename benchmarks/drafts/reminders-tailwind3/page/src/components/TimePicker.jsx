const HOURS = Array.from({ length: 12 }, (_, i) => String(i + 1));
const MINUTES = Array.from({ length: 60 }, (_, i) => String(i).padStart(2, "0"));
const PERIODS = ["AM", "PM"];

const OFFSETS = [-3, -2, -1, 0, 1, 2, 3];

// Rows flatten and fade with their distance from the selected one.
const ROWS = [
  { height: 40, opacity: 1, scale: 1 },
  { height: 32, opacity: 1, scale: 1 },
  { height: 24, opacity: 0.3, scale: 0.75 },
  { height: 20, opacity: 0.15, scale: 0.45 },
];

function Wheel({ label, options, value, onChange, loop = true }) {
  const index = options.indexOf(value);

  return (
    <div role="group" aria-label={label} className="relative flex w-10 flex-col">
      {OFFSETS.map((offset) => {
        const option = options[loop ? (index + offset + options.length) % options.length : index + offset];
        const { height, opacity, scale } = ROWS[Math.abs(offset)];
        return (
          <button
            key={offset}
            type="button"
            disabled={!option}
            onClick={() => onChange(option)}
            className={`flex items-center justify-end text-2xl font-medium leading-none ${
              offset === 0 ? "text-ink-strong" : "text-muted"
            }`}
            style={{ height, opacity, transform: `scaleY(${scale})` }}
          >
            {option}
          </button>
        );
      })}
    </div>
  );
}

export default function TimePicker({ value, onChange }) {
  const set = (key) => (option) => onChange({ ...value, [key]: option });

  return (
    <div className="relative -mx-3 mt-6 flex justify-center gap-10 rounded-card bg-panel py-2.5">
      <div className="pointer-events-none absolute inset-x-3 top-1/2 h-10 -translate-y-1/2 border-y border-line" />
      <Wheel label="Hour" options={HOURS} value={value.hour} onChange={set("hour")} />
      <Wheel label="Minute" options={MINUTES} value={value.minute} onChange={set("minute")} />
      <Wheel label="Period" options={PERIODS} value={value.period} onChange={set("period")} loop={false} />
    </div>
  );
}
