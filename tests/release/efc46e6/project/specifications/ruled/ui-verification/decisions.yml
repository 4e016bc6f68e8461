# Written by uiv, which only ever adds to the end. Commit this file.
format: 1
decisions:
- date: "2026-12-27T11:01:02Z"
  kind: pin
  url: "site/ruled.html"
- date: "2026-12-27T11:01:02Z"
  kind: ruling
  words: "This column-gap is agreed."
  differences:
  - id: "d-9f90"
    property: "column-gap"
    expected: "12px"
    actual: "24px"
- date: "2026-12-27T11:01:03Z"
  kind: ruling
  words: "This background-color is agreed."
  differences:
  - id: "d-991d"
    property: "background-color"
    expected: "#dbeafe"
    actual: "#fde68a"
- date: "2026-12-27T11:01:04Z"
  kind: close
  state: "PASSED"
  fails: 1
