"""The shipped networks: running, training and export. Internal."""
