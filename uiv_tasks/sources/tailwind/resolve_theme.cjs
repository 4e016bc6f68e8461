// Prints the theme that a Tailwind 3 config resolves to, and the default one, by the project's own Tailwind.
const { createRequire } = require("node:module");

const path = process.argv[2];
const ofProject = createRequire(path);
const resolve = ofProject("tailwindcss/resolveConfig");
const config = resolve(ofProject("tailwindcss/loadConfig")(path));
console.log(`\n${JSON.stringify({ prefix: config.prefix, theme: config.theme, default: resolve({}).theme })}`);
