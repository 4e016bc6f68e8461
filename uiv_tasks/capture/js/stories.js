// Every story of a Storybook that is open, with only what a draft needs. No access token leaves the page.
async () => {
  const preview = window.__STORYBOOK_PREVIEW__;
  await (preview.ready?.() ?? preview.storyStore.initializationPromise);
  const store = preview.storyStoreValue ?? preview.storyStore;
  const tokens = new Set();
  const text = (value) => (typeof value === "string" ? value : "");
  const isPlain = (value) => ["string", "number", "boolean"].includes(typeof value);

  function designsOf({ design }) {
    const listed = [design].flat().filter(Boolean);
    for (const { accessToken } of listed) if (text(accessToken).length > 7) tokens.add(accessToken);
    return listed
      .map((one) => (typeof one === "string" ? { url: one } : one))
      .filter((one) => !one.disable && (one.url || one.type))
      .map(({ type = "figma", name, url }) => ({ type: text(type), name: text(name), url: /fig(ma|spec)/.test(type) ? text(url) : "" }));
  }

  function argOf([name, { type, options, mapping, control, table }], initial) {
    const declared = [options, mapping && Object.keys(mapping), type?.name === "enum" && type.value].find(Array.isArray);
    const signs = [type?.name, control?.type, typeof initial[name]];
    const isWord = /^[\w -]{1,24}$/.test(text(initial[name])) && !/token|secret|password/i.test(name);
    return {
      name,
      // The rule by which Storybook reads an arg from a URL: a prop whose type it could not make out has no name here.
      type: !type || mapping ? "any" : text(type.name),
      isBoolean: signs.includes("boolean") || /^(true|false)$/.test(table?.defaultValue?.summary),
      options: (declared ?? []).filter(isPlain),
      words: isWord ? [initial[name]] : [],
    };
  }

  // One by one, since `extract` gives nothing if a single file fails to load.
  async function read({ id, title, name, importPath }) {
    const about = { id, title, name, file: text(importPath) };
    try {
      const { parameters, argTypes, initialArgs, playFunction } = await store.loadStory({ storyId: id });
      const args = parameters.__isArgsStory === false ? [] : Object.entries(argTypes);
      return { ...about, designs: designsOf(parameters), plays: Boolean(playFunction), args: args.map((arg) => argOf(arg, initialArgs)) };
    } catch (error) {
      return { ...about, error: String(error?.message ?? error).split("\n")[0] };
    }
  }

  const entries = Object.values(store.storyIndex.entries).filter((entry) => entry.type === "story" && entry.subtype !== "test");
  const stories = await Promise.all(entries.map(read));
  const scrub = (words) => [...tokens].reduce((rest, token) => rest.replaceAll(token, "[token]"), words).replace(/\bfig[a-z]_[\w-]{20,}/g, "[token]");
  return JSON.stringify(stories, (_, value) => (typeof value === "string" ? scrub(value).toWellFormed() : value));
}
