"""The server's screens. Each module has the `routes` of one job."""
