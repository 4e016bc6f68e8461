# Written by uiv, which only ever adds to the end. Commit this file.
format: 1
decisions:
- date: "2026-12-27T11:01:18Z"
  kind: pin
  url: "site/excluded.html"
- date: "2026-12-27T11:01:18Z"
  kind: ruling
  words: "The title is live data."
  node: "1:2"
- date: "2026-12-27T11:01:20Z"
  kind: ruling
  words: "Adverts vary."
  selector: ".ad"
- date: "2026-12-27T11:01:20Z"
  kind: close
  state: "PASSED"
  fails: 1
