"""The rules in force, as the commissioner and a plugin's author look them up."""
