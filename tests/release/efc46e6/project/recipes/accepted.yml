design:
  image: designs/teas.png
  nodes: designs/teas.json
sources:
- site/accepted.html
url: site/accepted.html
