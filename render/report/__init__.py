"""A battle written up, as a web page and as Markdown."""
