"""Fetch policies from the web, and find them on a site."""
