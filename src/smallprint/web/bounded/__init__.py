"""The steps of a visitor's check, within limits on time and memory. None of them needs Django."""
