import type { ComponentProps } from "react";

export function FacebookIcon(props: ComponentProps<"svg">) {
  return (
    <svg viewBox="0 0 24 24" fill="currentColor" aria-hidden="true" {...props}>
      <path d="M14 24V13h3.5l.5-4h-4V6c0-1.3.5-2 2-2h2V.2C17.5.1 16.3 0 15 0c-3.3 0-5.5 2-5.5 5.6V9H6v4h3.5v11z" />
    </svg>
  );
}

export function GoogleIcon(props: ComponentProps<"svg">) {
  return (
    <svg viewBox="0 0 24 24" fill="none" strokeWidth="4.6" aria-hidden="true" {...props}>
      <path stroke="#ea4335" d="M18.5 4.8A9.7 9.7 0 0 0 3.3 7.7" />
      <path stroke="#fbbc05" d="M3.3 7.7a9.7 9.7 0 0 0 0 8.6" />
      <path stroke="#34a853" d="M3.3 16.3a9.7 9.7 0 0 0 14.9 3.2" />
      <path stroke="#4285f4" d="M18.2 19.5a9.7 9.7 0 0 0 3.4-7.3H12" />
    </svg>
  );
}
