"""How often the judge is right: on pages with known answers, and on seeded random changes to them."""
