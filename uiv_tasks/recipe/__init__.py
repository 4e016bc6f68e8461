"""What the user wrote: recipes and `.env`."""
