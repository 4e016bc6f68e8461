"""Reading values from pictures: colours, ink, shapes and places."""
