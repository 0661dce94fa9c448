"""The pages of the site. Each module gives its own from `documents`."""
