"""Report on many unrelated documents: files, folders and the rows of tables."""
