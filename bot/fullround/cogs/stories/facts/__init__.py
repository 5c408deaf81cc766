"""What the players could see of a fight. Nothing hidden gets past this package."""
