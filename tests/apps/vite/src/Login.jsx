import { useState } from "react";

export function Login({ go }) {
  const [refused, setRefused] = useState(false);
  async function submit(event) {
    event.preventDefault();
    const body = JSON.stringify(Object.fromEntries(new FormData(event.target)));
    const reply = await fetch("/api/session", { method: "POST", body });
    if (reply.ok) go("/orders");
    else setRefused(true);
  }
  return (
    <main>
      <h1>Sign in</h1>
      <form onSubmit={submit}>
        <label>
          Email <input name="email" type="email" required />
        </label>
        <label>
          Password <input name="password" type="password" required />
        </label>
        <button type="submit">Sign in</button>
        {refused && <p role="alert">That is not the password.</p>}
      </form>
    </main>
  );
}
