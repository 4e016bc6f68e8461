"""What shows, in the same terms for a design and a page: texts, boxes, lines, icons and pictures."""
