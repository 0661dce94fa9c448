"""Finding, ordering and checking plugins; their options, tables, keys and commands; the dispatcher."""
