// Reads what dev builds keep on their elements, which only the page's own world sees. Returns nothing for a page with no
// dev build. Otherwise it listens for announce.js, and returns a function that gives the reply for record/origins.py.
({ event }) => {
  const fiberOf = (node) => node[Object.keys(node).find((key) => key.startsWith("__reactFiber$"))];
  const windows = [window];
  let isDevBuild = false;
  const look = (tree) => {
    for (const node of tree.querySelectorAll("*")) {
      isDevBuild ||= Boolean(node.__vnode || node.__svelte_meta) || fiberOf(node)?._debugOwner !== undefined;
      if (node.shadowRoot) look(node.shadowRoot);
      if (node.localName === "iframe" && node.contentDocument) {
        windows.push(node.contentWindow);
        look(node.contentDocument);
      }
    }
  };
  look(document);
  if (!isDevBuild) return undefined;

  // A tag's `owner` is the tag that uses the component around it, and always comes earlier in the list.
  const tags = [], indexes = new Map(), known = new Map();
  const add = (tag) => {
    const key = JSON.stringify(tag);
    if (!indexes.has(key)) indexes.set(key, tags.push(tag) - 1);
    return indexes.get(key);
  };
  const once = (read) => (thing) => {
    if (thing && !known.has(thing)) known.set(thing, read(thing));
    return known.get(thing) ?? -1;
  };
  const stem = (file) => file.replace(/^.*[\\/]|\.\w+$/g, "");

  // React

  const FRAME = /^\s*at (?:(?:async )?(?:[^\s(]*\.)?(\S*)(?: \[as \S+\])? \()?(.+):(\d+):(\d+)\)?$/;
  // React's own, and those that Emotion and its like put around it.
  const FACTORY = /^(jsxs?|jsxDEV|createElement)\d*$/;

  /** The call that made an element, from a stack whose first frame is React's. */
  const callOf = (stack) => {
    const frames = stack.split(/\n.*react.stack.bottom.frame/)[0].split("\n").slice(2).map((line) => FRAME.exec(line));
    const frame = frames.find((one) => !FACTORY.test(one?.[1]));
    if (!frame) return {};
    const [, name = "", script, line, column] = frame;
    // React keeps the stacks of 10,000 elements a second, and gives the others this one.
    if (name === "UnknownOwner") return null;
    const lent = frames.at(-1)?.[2] !== script && !/^[A-Z]/.test(name);
    return { script, line: Number(line), column: column - 1, lent };
  };

  const nameOf = (owner) => {
    const type = owner?.type ?? owner, inner = type?.render ?? type?.type;
    const name = type?.displayName || type?.name || inner?.displayName || inner?.name;
    // Fast Refresh names a nameless component `_c`.
    return typeof name === "string" && !/^_c\d*$/.test(name) ? name : "";
  };

  /** Of a fiber, or of the record that stands for a server component. */
  const reactTag = once((fiber) => {
    const owner = fiber._debugOwner ?? fiber.owner, source = fiber._debugSource;
    const place = source
      ? { file: source.fileName, line: source.lineNumber, column: (source.columnNumber ?? 1) - 1 }
      : callOf((fiber._debugStack ?? fiber.debugStack)?.stack ?? "");
    return place ? add({ framework: "react", ...place, component: nameOf(owner), owner: reactTag(owner) }) : -1;
  });

  // Vue

  /** Of any tag in an instance's template. A vnode's `ctx` wrote it, also where another shows it in a slot. */
  const vueTag = once(({ type, vnode, parent }) => {
    const file = type.__file ?? "";
    return add({ framework: "vue", file, component: type.name ?? stem(file), owner: vueTag(vnode.ctx ?? parent) });
  });

  const vnodesIn = (vnode) => (Array.isArray(vnode.children) ? vnode.children : []).filter(Boolean);
  const staticWriters = new Map(), searched = new Set();
  const noteStatic = (vnode, instance) => {
    if (vnode.component) noteStatic(vnode.component.subTree, vnode.component);
    else if (vnode.staticCount) {
      for (let node = vnode.el; node; node = node === vnode.anchor ? null : node.nextSibling) {
        staticWriters.set(node, vnode.ctx ?? instance);
      }
    } else if (typeof vnode.type !== "string") for (const child of vnodesIn(vnode)) noteStatic(child, instance);
  };

  /** Vue inserts a long run of static tags as one piece of HTML, whose elements have no vnode of their own. */
  const staticWriter = (node) => {
    const parent = node.parentElement;
    if (!parent) return undefined;
    if (!parent.__vnode && !parent._vnode) return staticWriter(parent);
    if (!searched.has(parent)) {
      searched.add(parent);
      const children = parent._vnode ? [parent._vnode] : vnodesIn(parent.__vnode);
      for (const child of children) noteStatic(child, parent.__vueParentComponent);
    }
    return staticWriters.get(node);
  };

  // Svelte

  /** `blocks` are those around the tag, inmost first. In a snippet they begin with those of the component that shows it. */
  const svelteTag = ({ file, line, column }, blocks) => {
    let use = blocks, inside = file;
    while (use && !(use.type === "component" && inside === file)) [inside, use] = [use.file, use.parent];
    return add({ framework: "svelte", file, line, column, component: stem(file), owner: svelteUse(use) });
  };
  const svelteUse = once((use) => svelteTag(use, use.parent));

  const tagOf = (node) => {
    if (node.__svelte_meta) return svelteTag(node.__svelte_meta.loc, node.__svelte_meta.parent);
    if (node.__vnode) return vueTag(node.__vnode.ctx ?? node.__vueParentComponent);
    const fiber = fiberOf(node);
    return fiber ? reactTag(fiber) : vueTag(staticWriter(node));
  };

  const announced = [];
  const hear = (heard) => announced.push([heard.detail, heard.composedPath()[0]]);
  for (const one of windows) one.addEventListener(event, hear, true);
  return () => {
    for (const one of windows) one.removeEventListener(event, hear, true);
    return JSON.stringify({ elements: announced.map(([index, node]) => [index, tagOf(node)]), tags });
  };
}
