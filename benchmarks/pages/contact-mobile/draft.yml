design: designs/contact-mobile
stack: "plain HTML and CSS, real form controls, element selectors"
# Field borders sit half a pixel inside the centred strokes of the design; the title glyphs are about 1px narrower (Inter version).
blanks:
  img/instagram.png: [48, 48]
  img/linkedin.png: [48, 48]
  img/x.png: [48, 48]
  img/youtube.png: [48, 48]
rulings:
- {selector: footer img, ruling: "The icons were traced from the design, and are left out."}
font_files:
  "@fontsource/inter@5.3.1":
  - inter-latin-400-normal.woff2
  - inter-latin-700-normal.woff2
