# Written by uiv, which only ever adds to the end. Commit this file.
format: 1
decisions:
- date: "2026-12-27T11:01:25Z"
  kind: pin
  url: "site/accepted.html"
- date: "2026-12-27T11:01:26Z"
  kind: accept
  words: "Our buttons are round."
  url: "site/accepted.html"
  fails: 1
  intended: true
  differences:
  - id: "d-491e"
    property: "border-radius"
    expected: "8px"
    actual: "20px"
