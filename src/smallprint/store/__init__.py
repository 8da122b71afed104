"""The database: its tables, and every change of state. Call `opening.open_store` first."""
