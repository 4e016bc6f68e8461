design:
  image: designs/teas.png
  nodes: designs/teas.json
plan: plans/teas.md
requires_text:
- Order
sources:
- site/passed.html
url: site/passed.html
