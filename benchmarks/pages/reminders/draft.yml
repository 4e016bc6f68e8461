design: designs/reminders
stack: "BEM, real buttons"
rulings:
- {node: "1:3479", ruling: "The phone's home indicator is not part of the page."}
fonts: {HelveticaNeue: Inter}
# Inter is wider than HelveticaNeue, so lines of text differ in length.
# The design's Medium face (fontWeight 400 in design.json, fontStyle Medium) is set as Inter 500.
# The faded outer numbers of the time wheel are outlines in the design and scaled real text here.
font_files:
  "@fontsource/inter@5.3.1":
  - inter-latin-300-normal.woff2
  - inter-latin-500-normal.woff2
  - inter-latin-700-normal.woff2
