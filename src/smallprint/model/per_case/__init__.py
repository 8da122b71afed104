"""Docbot's method: one LoRA classifier and one TF-IDF prefilter for each Case."""
