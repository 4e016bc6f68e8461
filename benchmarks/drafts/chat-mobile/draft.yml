design: designs/chat-mobile
stack: "plain CSS, rem with custom properties"
written_from: layers
font_files:
  "@fontsource/inter@5.3.1":
  - inter-latin-400-normal.woff2
  - inter-latin-600-normal.woff2
  - inter-latin-700-normal.woff2
  "@fontsource/roboto-mono@5.3.0":
  - roboto-mono-latin-400-normal.woff2
