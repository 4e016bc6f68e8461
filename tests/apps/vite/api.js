// The app's back end: cookie sessions, and orders that take a while.
import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";

const ACCOUNT = { email: "dev@example.test", password: "tea-for-two-2-tea" };
const ORDERS = [
  { name: "Morning Assam", state: "Packed and on its way", picture: "/assam.svg" },
  { name: "Spring Sencha", state: "Waiting at the depot", picture: "/sencha.svg" },
  { name: "Evening Rooibos", state: "Delivered to your door", picture: "/rooibos.svg" },
];
const sessions = new Set();

function send(response, status, body = {}) {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}

async function signIn(request, response) {
  const { email, password } = await json(request);
  if (email !== ACCOUNT.email || password !== ACCOUNT.password) return send(response, 401);
  const session = randomUUID();
  sessions.add(session);
  response.setHeader("Set-Cookie", `sid=${session}; HttpOnly; Path=/`);
  send(response, 200);
}

function orders(request, response) {
  const session = /sid=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1];
  if (!sessions.has(session)) return send(response, 401);
  setTimeout(() => send(response, 200, ORDERS), 400);
}

export const api = () => ({
  name: "api",
  configureServer(server) {
    server.middlewares.use("/api/session", signIn);
    server.middlewares.use("/api/orders", orders);
  },
});
