export default { title: "Unloadable", args: JSON.parse("{") };

export const Any = {};
