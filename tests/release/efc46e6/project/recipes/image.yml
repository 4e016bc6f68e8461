design: designs/teas.png
sources:
- site/image.html
url: site/image.html
