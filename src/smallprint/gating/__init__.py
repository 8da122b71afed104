"""`analyze --fail-on`: rules for a service's own CI, and the findings that it has accepted."""
