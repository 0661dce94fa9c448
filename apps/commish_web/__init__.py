"""The league on the web: `commish publish`."""
