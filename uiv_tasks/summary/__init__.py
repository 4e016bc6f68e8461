"""Where every item stands, and the files that say so."""
