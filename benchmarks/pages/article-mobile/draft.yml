design: designs/article-mobile
stack: "block flow with margins and floats, em units"
# The hero title sits 1px right and the subtitle 1px high. Fonts: Inter from @fontsource/inter 4.5.15, which matches the render.
pictures:
  img/cover.png: [0, 1072, 750, 800]
blanks:
  img/instagram.png: [48, 48]
  img/linkedin.png: [48, 48]
  img/photo.png: [654, 406]
  img/x.png: [48, 48]
  img/youtube.png: [48, 48]
rulings:
- {selector: footer img, ruling: "The icons were traced from the design, and are left out."}
- {selector: .panel img, ruling: "The picture was retouched from the design, and is left out."}
font_files:
  "@fontsource/inter@4.5.15":
  - inter-latin-400-normal.woff2
  - inter-latin-700-normal.woff2
