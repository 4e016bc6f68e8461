# Written by uiv, which only ever adds to the end. Commit this file.
format: 1
decisions:
- date: "2026-12-27T11:00:53Z"
  kind: approve
  plan: "plans/teas.md"
  sha256: "7a4bc82b4282908289eca06f1aed31827b54bcbf2f951936315427a636dc734d"
