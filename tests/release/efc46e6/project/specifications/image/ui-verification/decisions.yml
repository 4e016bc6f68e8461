# Written by uiv, which only ever adds to the end. Commit this file.
format: 1
decisions:
- date: "2026-12-27T11:01:10Z"
  kind: pin
  url: "site/image.html"
- date: "2026-12-27T11:01:10Z"
  kind: ruling
  words: "This background-color is agreed."
  differences:
  - id: "d-6149"
    property: "background-color"
    expected: "#2563eb"
    actual: "#dc2626"
- date: "2026-12-27T11:01:11Z"
  kind: close
  state: "PASSED"
  fails: 1
