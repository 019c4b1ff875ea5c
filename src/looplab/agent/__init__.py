"""What the course teaches, one idea to a file. Start with loop.py."""
