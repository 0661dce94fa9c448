"""`commish serve`: the league's pages, live, with all that coaches and the commissioner can do."""
