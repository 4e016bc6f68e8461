// The elements under the pointer.
(() => {
  const within = (root) => [...root.querySelectorAll(":hover")].flatMap((e) => [e, ...(e.shadowRoot ? within(e.shadowRoot) : [])]);
  return within(document);
})()
