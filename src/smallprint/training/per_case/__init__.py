"""Train by Docbot's method: one LoRA classifier and one prefilter for each Case."""
