"""Copy every table to a file and back, between any two databases. New tables need no code here."""
