"""Widgets and plots. They draw, and decide nothing."""
