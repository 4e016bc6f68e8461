"""What is stored or printed. Each file carries a `format` number, and every released one still opens."""
