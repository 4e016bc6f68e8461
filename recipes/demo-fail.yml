# The demo's page with five wrong CSS values: a padding, a gap, a colour, a font weight and a radius.
#
#   doit verify item=demo-fail    fails, and names each one with its line
#   doit fix item=demo-fail       edits recipes/demo/mistakes/styles.css until it passes
#
# `git restore recipes/demo` brings the mistakes back. The design is a made sample, as in demo.yml.

url: recipes/demo/mistakes/index.html

design:
  nodes: recipes/demo/design/landing.json
  image: recipes/demo/design/landing.png

# The fixer edits only files that are listed here.
sources:
  - recipes/demo/mistakes/**
  - recipes/demo/fonts/**
