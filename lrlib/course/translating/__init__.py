"""Keeps each translation in step with the English: its messages, its notebooks and its font."""
