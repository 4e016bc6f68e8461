const DAYS = ["SU", "M", "T", "W", "TH", "F", "S"];

export default function DayPicker({ selected, onToggle }) {
  return (
    <div className="mt-9 flex justify-between">
      {DAYS.map((day) => {
        const active = selected.includes(day);
        return (
          <button
            key={day}
            type="button"
            aria-pressed={active}
            onClick={() => onToggle(day)}
            className={`flex h-10 w-10 items-center justify-center rounded-full text-sm font-medium transition-colors ${
              active ? "bg-ink text-white" : "border border-muted text-muted"
            }`}
          >
            {day}
          </button>
        );
      })}
    </div>
  );
}
