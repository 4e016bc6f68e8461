design: designs/waitlist-mobile
stack: "hand-written utility classes"
# The subtitle sits about 1px higher than in figma.png.
blanks:
  img/instagram.svg: [24, 24]
  img/linkedin.svg: [24, 24]
  img/x.svg: [24, 24]
  img/youtube.svg: [24, 24]
rulings:
- {selector: footer img, ruling: "The icons were traced from the design, and are left out."}
font_files:
  "@fontsource/inter@4.5.15":
  - inter-latin-400-normal.woff2
  - inter-latin-700-normal.woff2
