design: designs/waitlist-mobile
stack: "plain CSS, grid with element selectors"
written_from: picture
font_files:
  "@fontsource/inter@5.3.1":
  - inter-latin-400-normal.woff2
  - inter-latin-700-normal.woff2
