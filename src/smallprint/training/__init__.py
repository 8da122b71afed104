"""Build datasets, then fit, calibrate and evaluate models. Data comes only from corpus folders."""
