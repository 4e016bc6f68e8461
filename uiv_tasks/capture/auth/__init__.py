"""Getting past a login: only through the app's real form, or with a state that someone really obtained."""
