"""The Special Play cards whose effects have to be written down."""
