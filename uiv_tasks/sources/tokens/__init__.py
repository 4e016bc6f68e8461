"""The project's tokens in one captured page: which variable stands for which, and where each is defined."""
