"""Reading what people write: names, text, TOML, spreadsheets, team files and reports."""
