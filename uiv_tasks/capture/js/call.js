async ([name, json]) => JSON.stringify((await window[Symbol.for("uiv")][name](JSON.parse(json))) ?? null)
