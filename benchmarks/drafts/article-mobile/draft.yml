design: designs/article-mobile
stack: "plain CSS, BEM with px"
written_from: picture
pictures:
  images/cover.png: [0, 1074, 750, 796]
  images/placeholder.png: [50, 1922, 650, 402]
font_files:
  "@fontsource/inter@5.3.1":
  - inter-latin-400-normal.woff2
  - inter-latin-700-normal.woff2
