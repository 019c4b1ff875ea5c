"""What answers a request: the practice model, or a live server."""
