"""Five patterns in which code decides the steps, and the model does one job at each."""
