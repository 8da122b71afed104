"""Extract the text of web pages, PDFs and Word files."""
