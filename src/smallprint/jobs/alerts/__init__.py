"""Tell people of changes, and of documents that cannot be read, by email, chat or webhook."""
