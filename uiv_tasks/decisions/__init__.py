"""What people decide, and what that makes of an item: pins, budget, rulings, acceptances and plans."""
