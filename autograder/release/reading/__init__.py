"""The lessons as plain pages, which a site holds beside the live ones."""
