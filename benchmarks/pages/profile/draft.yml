design: designs/profile
stack: "flexbox with gap, mask and img icons"
font_files:
  "@fontsource/golos-text@5.3.0":
  - golos-text-cyrillic-400-normal.woff2
  - golos-text-cyrillic-600-normal.woff2
  - golos-text-cyrillic-700-normal.woff2
  - golos-text-cyrillic-800-normal.woff2
  - golos-text-latin-400-normal.woff2
  - golos-text-latin-600-normal.woff2
  - golos-text-latin-700-normal.woff2
  - golos-text-latin-800-normal.woff2
