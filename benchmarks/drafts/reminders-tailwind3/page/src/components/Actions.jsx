export default function Actions() {
  return (
    <div className="mt-14 flex flex-col items-center gap-5">
      <button
        type="button"
        className="h-16 w-full rounded-full bg-primary text-sm font-medium tracking-wider text-white transition-colors hover:bg-primary-dark"
      >
        SAVE
      </button>
      <button type="button" className="text-sm font-medium tracking-wider hover:underline">
        NO THANKS
      </button>
    </div>
  );
}
