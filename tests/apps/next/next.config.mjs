import { resolve } from "node:path";

// The test puts this app in a folder beside its node_modules.
export default { turbopack: { root: resolve("..") } };
