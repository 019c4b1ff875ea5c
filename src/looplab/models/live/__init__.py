"""The layer between a student's loop and a live server. Start with server.py."""
