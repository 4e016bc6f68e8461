# Written by uiv, which only ever adds to the end. Commit this file.
format: 1
decisions:
- date: "2026-12-27T11:00:57Z"
  kind: pin
  url: "site/passed.html"
- date: "2026-12-27T11:00:57Z"
  kind: close
  state: "PASSED"
