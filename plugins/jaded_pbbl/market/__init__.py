"""How players come to a club: auctions, free agency, trades and loans."""
