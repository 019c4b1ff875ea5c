"""The reasoning for each written item, over the ideas that reading.py finds."""
