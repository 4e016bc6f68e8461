import { realpathSync } from "node:fs";

export default {
  framework: "@storybook/react-vite",
  stories: ["../src/*.stories.jsx"],
  addons: ["@storybook/addon-designs"],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  // Copies of the kit share one linked node_modules, so each keeps a cache of its own and may serve from the link.
  viteFinal: (config) => ({
    ...config,
    cacheDir: ".vite",
    oxc: { jsx: { runtime: "automatic" } },
    server: { ...config.server, fs: { allow: [".", realpathSync("node_modules")] } },
  }),
};
