design: designs/shop-mobile
stack: "CSS grid, design tokens as custom properties, real borders"
pictures:
  img/product.png: [117, 496, 516, 494]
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
  - inter-latin-600-normal.woff2
  - inter-latin-700-normal.woff2
