"""What tools act on."""
