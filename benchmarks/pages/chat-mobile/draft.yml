design: designs/chat-mobile
stack: "CSS grid, rem, custom properties"
# Syntax colours are read from figma.png (design.json has one colour for the code).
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
  - inter-latin-600-normal.woff2
  - inter-latin-700-normal.woff2
  "@fontsource/roboto-mono@5.3.0":
  - roboto-mono-latin-400-normal.woff2
