design: designs/article
stack: "semantic HTML, BEM, flex"
# The hero title and subtitle sit about 1px higher than in figma.png.
pictures:
  img/banner.png: [0, 1102, 2400, 800]
blanks:
  img/instagram.svg: [24, 24]
  img/linkedin.svg: [24, 24]
  img/placeholder.png: [1024, 700]
  img/x.svg: [24, 24]
  img/youtube.svg: [24, 24]
rulings:
- {selector: footer img, ruling: "The icons were traced from the design, and are left out."}
- {selector: .panel__image, ruling: "The picture was retouched from the design, and is left out."}
font_files:
  "@fontsource/inter@4.5.15":
  - inter-latin-400-normal.woff2
  - inter-latin-600-normal.woff2
  - inter-latin-700-normal.woff2
