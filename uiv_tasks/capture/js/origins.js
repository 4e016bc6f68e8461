// Reads what dev builds keep on their elements, which only the page's own world sees. Returns nothing for a page with no
// dev build. Otherwise it listens for announce.js, and returns a function that gives the reply for record/origins.py.
({ event }) => {
  const kept = (node, prefix) => node[Object.keys(node).find((key) => key.startsWith(prefix))];
  const fiberOf = (node) => kept(node, "__reactFiber$");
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

  // A fiber keeps the place of its first render, also once `if (loading) return <div />` has given way to another `div`.
  // The element of the last render has the right place, and is found by its props among the children of the parent.
  const childrenOf = (props) => [Array.isArray(props) ? props : props?.children].flat(Infinity).filter((one) => one?.props);
  const elements = new Map(), parents = new Set();
  const lastElement = (fiber) => {
    for (const parent of [fiber.return, fiber.return?.alternate]) {
      if (!parent || parents.has(parent)) continue;
      parents.add(parent);
      for (const element of childrenOf(parent.memoizedProps)) elements.set(element.props, element);
    }
    return elements.get(fiber.memoizedProps);
  };

  /** A node has two fibers, which take turns. */
  const shownFiber = (node, fiber) => (fiber.alternate?.memoizedProps === kept(node, "__reactProps$") && fiber.alternate) || fiber;

  /** What a component returns is among no parent's children, but its own children show where it is. */
  const MOST_CHILDREN = 4;
  const childPlaces = (fiber, script) => {
    const owners = [fiber._debugOwner, fiber._debugOwner?.alternate];
    const own = childrenOf(fiber.memoizedProps).filter((child) => owners.includes(child._owner)).slice(0, MOST_CHILDREN);
    const calls = own.map((child) => callOf(child._debugStack?.stack ?? "")).filter((call) => call?.script === script);
    return { name: fiber.type, children: calls.map(({ line, column }) => [line, column]) };
  };

  /** Of a fiber, or of the record that stands for a server component. */
  const reactTag = once((fiber) => {
    const element = fiber.alternate ? lastElement(fiber) : undefined;
    const owner = element?._owner ?? fiber._debugOwner ?? fiber.owner, source = element?._source ?? fiber._debugSource;
    const place = source
      ? { file: source.fileName, line: source.lineNumber, column: (source.columnNumber ?? 1) - 1 }
      : callOf((element?._debugStack ?? fiber._debugStack ?? fiber.debugStack)?.stack ?? "");
    if (!place) return -1;
    const doubted = place.script && fiber.alternate && !element && typeof fiber.type === "string";
    const children = doubted && childPlaces(fiber, place.script);
    return add({ framework: "react", ...place, ...children, component: nameOf(owner), owner: reactTag(owner) });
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
    return fiber ? reactTag(shownFiber(node, fiber)) : vueTag(staticWriter(node));
  };

  const announced = [];
  const hear = (heard) => announced.push([heard.detail, heard.composedPath()[0]]);
  for (const one of windows) one.addEventListener(event, hear, true);
  return () => {
    for (const one of windows) one.removeEventListener(event, hear, true);
    return JSON.stringify({ elements: announced.map(([index, node]) => [index, tagOf(node)]), tags });
  };
}
