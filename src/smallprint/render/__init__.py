"""Reports for people: the terminal, Markdown and a web page."""
