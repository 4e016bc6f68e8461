export function Backdrop() {
  return (
    <svg
      viewBox="0 0 414 300"
      fill="currentColor"
      aria-hidden="true"
      className="pointer-events-none absolute inset-x-0 top-0 -z-10 w-full text-accent"
    >
      <path d="M0 0h108c28 26 47 58 55 94q1 12-11 15l-28 4q-11 1-15-11C96 52 52 14 0 7z" />
      <path d="M368 0h46v28c-30 44-76 76-130 85q-14 1-16-12l-2-28q0-12 12-15c37-6 69-27 90-58z" />
      <path d="M0 224c40 0 78-18 102-47q8-9 18-3l23 16q9 8 3 18C112 252 58 278 0 278z" />
      <path d="M414 241c-40-4-76-28-96-61q-7-10-18-6l-25 12q-10 6-6 18c28 52 84 88 145 92z" />
    </svg>
  );
}
