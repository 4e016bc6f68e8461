design:
  image: designs/teas.png
  nodes: designs/teas.json
sources:
- site/excluded.html
url: site/excluded.html
