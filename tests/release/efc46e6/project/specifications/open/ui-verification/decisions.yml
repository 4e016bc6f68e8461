# Written by uiv, which only ever adds to the end. Commit this file.
format: 1
decisions:
- date: "2026-12-27T11:01:30Z"
  kind: pin
  url: "site/open.html"
- date: "2026-12-27T11:01:35Z"
  kind: instruct
  words: "Use the brand's blue."
  fails: 2
  more: 1
