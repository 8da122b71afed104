"""Services side by side, in each format of `smallprint compare`."""
