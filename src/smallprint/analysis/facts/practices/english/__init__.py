"""The English words that the extractors look for, written as `phrases.Phrases` reads them."""
