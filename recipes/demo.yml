# A page that matches its design. It needs no server and no Figma token:
#
#   doit verify item=demo
#
# The design is a made sample in Figma's REST format, not an export of a real file.

# A static file. For an app, its exact address: http://localhost:5173/checkout
url: recipes/demo/page/index.html

# A saved export. For a live design, write instead:
#   figma: https://www.figma.com/design/KEY/Shop?node-id=12-34
design:
  nodes: recipes/demo/design/landing.json
  image: recipes/demo/design/landing.png

# What the page is built from. While these files are unchanged, the last verdict is reused with no browser.
sources:
  - recipes/demo/page/**
  - recipes/demo/fonts/**
