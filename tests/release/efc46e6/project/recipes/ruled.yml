design:
  image: designs/teas.png
  nodes: designs/teas.json
sources:
- site/ruled.html
url: site/ruled.html
