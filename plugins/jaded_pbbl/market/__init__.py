"""How players come and go: auctions, free agency, trades, loans and retraining."""
