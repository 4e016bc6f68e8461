budget: 4
design:
  image: designs/teas.png
  nodes: designs/teas.json
sources:
- site/open.html
url: site/open.html
