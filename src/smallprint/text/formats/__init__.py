"""Extract the text of web pages, PDFs, and Word, OpenDocument and RTF files."""
