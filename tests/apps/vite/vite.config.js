import { realpathSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { api } from "./api.js";

// Copies of the app share one linked node_modules, so each keeps a cache of its own and may serve from the link.
export default {
  plugins: [react(), api()],
  cacheDir: ".vite",
  server: { host: "127.0.0.1", strictPort: true, fs: { allow: [".", realpathSync("node_modules")] } },
};
